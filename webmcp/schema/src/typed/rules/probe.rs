//! Finds a field's rules from its concrete type, which need not have any.
//!
//! Generated code calls `(&&&Probe(value)).check_nested_rules(errors)`. Method lookup takes the first of the
//! three traits that applies, since each is implemented for one reference fewer.

use std::fmt::Display;

use validator::{Validate, ValidationErrors, ValidationErrorsKind};

use super::{Rules, SOMEWHERE, report};
use crate::FieldErrors;

/// A value whose rules are looked for.
pub struct Probe<'a, T: ?Sized>(pub &'a T);

/// For a type that one of the attributes marks.
pub trait ViaRules {
    /// Runs the rules.
    fn check_nested_rules(&self, errors: &mut FieldErrors);
}

impl<T: Rules + ?Sized> ViaRules for &&Probe<'_, T> {
    fn check_nested_rules(&self, errors: &mut FieldErrors) {
        self.0.check_rules(errors);
    }
}

/// For a type that only the validator crate knows. Its errors carry Rust's field names.
pub trait ViaValidate {
    /// Runs the rules.
    fn check_nested_rules(&self, errors: &mut FieldErrors);
}

impl<'a, T: ?Sized> ViaValidate for &Probe<'a, T>
where
    &'a T: Validate,
{
    fn check_nested_rules(&self, errors: &mut FieldErrors) {
        if let Err(broken) = Validate::validate(&self.0) {
            translate(&broken, errors);
        }
    }
}

/// For any other type.
pub trait ViaNothing {
    /// Does nothing.
    fn check_nested_rules(&self, _errors: &mut FieldErrors) {}
}

impl<T: ?Sized> ViaNothing for Probe<'_, T> {}

/// For a map's key that can be printed.
pub trait KeyViaDisplay {
    /// The key as a step of a path.
    fn key(&self) -> String;
}

impl<T: Display + ?Sized> KeyViaDisplay for &Probe<'_, T> {
    fn key(&self) -> String {
        self.0.to_string()
    }
}

/// For any other key.
pub trait KeyViaNothing {
    /// A stand-in for the key.
    fn key(&self) -> String {
        SOMEWHERE.into()
    }
}

impl<T: ?Sized> KeyViaNothing for Probe<'_, T> {}

fn translate(broken: &ValidationErrors, errors: &mut FieldErrors) {
    let mut fields: Vec<_> = broken.errors().iter().collect();
    fields.sort_by_key(|(name, _)| *name);
    for (name, kind) in fields {
        let first = errors.len();
        match kind {
            ValidationErrorsKind::Field(own) => own.iter().for_each(|e| report(errors, e, "")),
            ValidationErrorsKind::Struct(nested) => translate(nested, errors),
            ValidationErrorsKind::List(items) => {
                for (index, nested) in items {
                    let first = errors.len();
                    translate(nested, errors);
                    errors.under_index(first, *index);
                }
            }
        }
        // validator's names for a struct as a whole and for a list as a whole.
        if !matches!(&**name, "__all__" | "_tmp_validator") {
            errors.under_key(first, name);
        }
    }
}
