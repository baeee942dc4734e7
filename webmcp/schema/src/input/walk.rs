//! The check: one walk of a value beside its schema.

use super::memo::{Memo, Verdict};
use super::node::{Id, Node, Rule, Test};
use super::types::{self, FRACTION, INTEGER};
use super::{Schema, equality};
use crate::{FieldErrors, Json, MAX_FIELD_ERRORS, Number, View};

pub(crate) const REQUIRED: &str = "This field is required.";

pub(super) struct Walk<'s, J: Json> {
    pub(super) schema: &'s Schema<J>,
    pub(super) errors: FieldErrors,
    /// Set by what passes the schema but not a deserializer: `7.0`, or an alias.
    pub(super) needs_converting: bool,
    /// Set while only a verdict is wanted.
    quiet: bool,
}

impl<'s, J: Json> Walk<'s, J> {
    pub(super) fn new(schema: &'s Schema<J>) -> Self {
        Self {
            schema,
            errors: FieldErrors::new(),
            needs_converting: false,
            quiet: false,
        }
    }

    pub(super) fn node(&self, id: Id) -> &'s Node<J> {
        &self.schema.nodes[id]
    }

    /// The verdict alone, with no error recorded.
    pub(super) fn passes(&mut self, id: Id, value: &J, memo: &mut Memo) -> bool {
        let was_quiet = std::mem::replace(&mut self.quiet, true);
        let passed = self.check(id, value, memo);
        self.quiet = was_quiet;
        passed
    }

    pub(super) fn check(&mut self, id: Id, value: &J, memo: &mut Memo) -> bool {
        let node = self.node(id);
        let view = value.view();
        let kind = types::of(&view);
        if node.types & kind == 0 {
            return self.fail_with(&|schema| schema.expectation(id));
        }
        if kind == INTEGER && node.types & FRACTION == 0 {
            self.needs_converting |= value.to_integer().is_some();
        }
        let mut passed = true;
        for rule in &node.rules {
            passed &= self.rule(id, rule, value, &view, memo);
        }
        match view {
            _ if self.is_settled(passed) => {}
            View::Object => passed &= self.object(id, value, memo),
            View::Array => {
                for (index, item) in value.items().enumerate() {
                    let Some(schema) = node.item_schema(index) else {
                        break;
                    };
                    let first = self.errors.len();
                    passed &= self.check(schema, &item, self.child(memo, index));
                    self.errors.under_index(first, index);
                    if self.is_settled(passed) {
                        break;
                    }
                }
            }
            _ => {}
        }
        passed
    }

    /// Whether a value has failed, and no further error of it would be listed.
    fn is_settled(&self, passed: bool) -> bool {
        !passed && (self.quiet || self.errors.has_overflowed())
    }

    pub(super) fn child<'m>(&self, memo: &'m mut Memo, position: usize) -> &'m mut Memo {
        memo.child(position, self.schema.has_references)
    }

    fn object(&mut self, id: Id, object: &J, memo: &mut Memo) -> bool {
        let node = self.node(id);
        let mut passed = true;
        for key in &node.required {
            if object.member(key).is_none() {
                let first = self.errors.len();
                let property = node.property(key).map(|id| self.node(id));
                let message = property.and_then(|property| property.when_missing.as_deref());
                passed = self.fail(message.unwrap_or(REQUIRED));
                self.errors.under_key(first, key);
            }
        }
        let (unevaluated, mut applied) = (node.unevaluated, Vec::new());
        if unevaluated.is_some() {
            self.gather(id, object, memo, false, &mut applied);
        }
        for (position, (key, member)) in object.members().enumerate() {
            if self.is_settled(passed) {
                return false;
            }
            let (first, memo) = (self.errors.len(), self.child(memo, position));
            let mut visit = |schema: Id| {
                passed &= match self.node(schema).types {
                    0 => self.fail_with(&|schema| schema.unknown_field(id)),
                    _ => self.check(schema, &member, memo),
                };
            };
            if !node.member_schemas(&key, &mut visit)
                && let Some(unevaluated) = unevaluated
                && !self.evaluates(&applied, id, &key)
            {
                passed &= self.check(unevaluated, &member, memo);
            }
            self.errors.under_key(first, &key);
        }
        for (_, property) in &node.properties {
            for alias in &self.node(*property).aliases {
                self.needs_converting |= object.member(alias).is_some();
            }
        }
        passed
    }

    fn rule(&mut self, id: Id, rule: &Rule<J>, value: &J, view: &View, memo: &mut Memo) -> bool {
        let passed = match (&rule.test, view) {
            (Test::Bound(bound), _) if bound.applies_to & types::of(view) != 0 => {
                bound.admits(size(value, view))
            }
            (Test::MultipleOf(step), View::Number(number)) => number.is_multiple_of(*step),
            (Test::Pattern(pattern), View::String(text)) => J::is_match(pattern, text),
            (Test::Enum(keys, _), _) => keys.contains(&equality::key(value)),
            (Test::Unique, _) => equality::all_differ(value),
            (Test::Contains(schema, min, max), View::Array) => {
                let mut count = 0_u32;
                for (index, item) in value.items().enumerate() {
                    count += u32::from(self.passes(*schema, &item, self.child(memo, index)));
                }
                (*min..=*max).contains(&f64::from(count).into())
            }
            (Test::PropertyNames(schema), _) => return self.names(*schema, rule, value),
            (Test::Reference(target), _) => return self.reference(*target, rule, value, memo),
            (Test::All(schemas), _) => {
                let check = |all, schema: &Id| all & self.check(*schema, value, memo);
                return schemas.iter().fold(true, check);
            }
            (Test::Any(branches) | Test::One(branches), _) => {
                let mut passing = branches.iter().filter(|b| self.passes(**b, value, memo));
                if passing.next().is_none() {
                    return !self.quiet && self.explain(id, branches, value, memo);
                }
                matches!(rule.test, Test::Any(_)) || passing.next().is_none()
            }
            (Test::Not(schema), _) => !self.passes(*schema, value, memo),
            (Test::Condition(condition, then, otherwise), _) => {
                let holds = self.passes(*condition, value, memo);
                let arm = if holds { then } else { otherwise };
                return arm.is_none_or(|arm| self.check(arm, value, memo));
            }
            (Test::Dependent(key, schema), _) => {
                return value.member(key).is_none() || self.check(*schema, value, memo);
            }
            _ => true,
        };
        passed || self.fail(&rule.message)
    }

    fn names(&mut self, schema: Id, rule: &Rule<J>, object: &J) -> bool {
        let mut passed = true;
        for (key, _) in object.members() {
            if !self.passes(schema, &J::string(&key), &mut Memo::default()) {
                let first = self.errors.len();
                passed = self.fail(&rule.message);
                self.errors.under_key(first, &key);
            }
        }
        passed
    }

    fn reference(&mut self, node: Id, rule: &Rule<J>, value: &J, memo: &mut Memo) -> bool {
        let known = memo.verdicts.iter().rfind(|verdict| verdict.node == node);
        match known.map(|verdict| (verdict.passed, verdict.reported)) {
            Some((None, _)) => return self.fail(&rule.message),
            Some((Some(passed), reported)) if passed || reported || self.quiet => return passed,
            _ => {}
        }
        let place = memo.verdicts.len();
        memo.verdicts.push(Verdict {
            node,
            passed: None,
            reported: !self.quiet,
        });
        let passed = self.check(node, value, memo);
        memo.verdicts[place].passed = Some(passed);
        passed
    }

    /// Records an error for the current value, and gives the verdict: false.
    fn fail(&mut self, message: &str) -> bool {
        if !self.quiet {
            self.errors.push("", message);
        }
        false
    }

    /// As `fail`, for a message that is worth writing only if it will be listed.
    pub(super) fn fail_with(&mut self, message: &dyn Fn(&Schema<J>) -> String) -> bool {
        if self.quiet || self.errors.len() == MAX_FIELD_ERRORS {
            return self.fail("");
        }
        self.fail(&message(self.schema))
    }
}

/// What a bound limits: a number itself, or how many characters, items or members there are.
fn size<J: Json>(value: &J, view: &View) -> Number {
    let count = match view {
        View::Number(number) => return *number,
        // Each character has one byte that is no UTF-8 continuation.
        View::String(text) => text.bytes().filter(|byte| byte & 0xc0 != 0x80).count(),
        _ => value.items().count() + value.members().count(),
    };
    Number::from(count as f64)
}
