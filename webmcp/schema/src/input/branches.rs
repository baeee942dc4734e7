//! Which branches of a union a value was meant for.

use super::memo::Memo;
use super::node::{Id, Test};
use super::walk::Walk;
use super::{equality, types};
use crate::Json;

impl<J: Json> Walk<'_, J> {
    /// Reports a value that no branch takes: by the errors of the branch that it was plainly
    /// meant for, or else by listing the forms.
    pub(super) fn explain(&mut self, id: Id, branches: &[Id], value: &J, memo: &mut Memo) -> bool {
        match self.closest(branches, value) {
            Some(branch) => self.check(branch, value, memo),
            None => self.fail_with(&|schema| schema.expectation(id)),
        }
    }

    /// Adds `id` and every schema that holds for the same value through it.
    ///
    /// With `guess`, a union that the value fails contributes its closest branch.
    pub(super) fn gather(
        &mut self,
        id: Id,
        value: &J,
        memo: &mut Memo,
        guess: bool,
        found: &mut Vec<Id>,
    ) {
        if found.contains(&id) {
            return;
        }
        found.push(id);
        let mut next = Vec::new();
        for rule in &self.node(id).rules {
            match &rule.test {
                Test::Reference(target) => next.push(*target),
                Test::All(schemas) => next.extend_from_slice(schemas),
                Test::Dependent(key, schema) if value.member(key).is_some() => next.push(*schema),
                Test::Any(branches) | Test::One(branches) => {
                    let before = next.len();
                    for branch in branches {
                        if self.passes(*branch, value, memo) {
                            next.push(*branch);
                        }
                    }
                    if guess && next.len() == before {
                        next.extend(self.closest(branches, value));
                    }
                }
                Test::Condition(condition, then, otherwise) => {
                    let holds = self.passes(*condition, value, memo);
                    next.extend(holds.then_some(*condition));
                    next.extend(if holds { *then } else { *otherwise });
                }
                _ => {}
            }
        }
        for schema in next {
            self.gather(schema, value, memo, guess, found);
        }
    }

    /// Whether one of the `applied` schemas, other than `owner`, accounts for the member `key`.
    pub(super) fn evaluates(&self, applied: &[Id], owner: Id, key: &str) -> bool {
        applied.iter().any(|&id| {
            let node = self.node(id);
            id != owner && (node.unevaluated.is_some() || node.member_schemas(key, &mut |_| {}))
        })
    }

    /// The branch that suits the value best, by a look at its top level only.
    fn closest(&self, branches: &[Id], value: &J) -> Option<Id> {
        let (mut best, mut best_fit) = (None, 0);
        for &branch in branches {
            let fit = self.fit(self.schema.resolve(branch), value);
            if fit > best_fit {
                (best, best_fit) = (Some(branch), fit);
            } else if fit == best_fit {
                best = None;
            }
        }
        best
    }

    /// Zero if the type or a tag rules the branch out. Then more for each member that it knows,
    /// and much more if nothing that it requires is missing.
    fn fit(&self, id: Id, value: &J) -> usize {
        let node = self.node(id);
        if node.types & types::of(&value.view()) == 0 || node.choices().is_some() {
            return 0;
        }
        let mut fit = 1;
        for (key, property) in &node.properties {
            let Some(member) = value.member(key) else {
                continue;
            };
            let property = self.node(*property);
            // The type comes first, since a key holds the whole member.
            let has_type = || property.types & types::of(&member.view()) != 0;
            match property.choices() {
                Some(([tag], _)) if !has_type() || *tag != equality::key(&*member) => return 0,
                _ => fit += 1,
            }
        }
        let complete = node.required.iter().all(|key| value.member(key).is_some());
        fit + (usize::from(complete) << 16)
    }
}
