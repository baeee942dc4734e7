//! Rules reach through containers that generated code cannot open: sets, and those behind a
//! type alias or a type parameter.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use super::{Rules, SOMEWHERE};
use crate::FieldErrors;

macro_rules! plain {
    ($($plain:ty)*) => {$(impl Rules for $plain {})*};
}
plain!(() str String char bool f32 f64 serde_json::Value);
plain!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! pointers {
    ($($pointer:ty $(: $bound:path)?),*) => {$(
        impl<T: Rules + ?Sized $(+ $bound)?> Rules for $pointer {
            fn check_rules(&self, errors: &mut FieldErrors) {
                (**self).check_rules(errors);
            }
        }
    )*};
}
pointers!(Box<T>, Rc<T>, Arc<T>, Cow<'_, T>: ToOwned);

impl<T: Rules> Rules for Option<T> {
    fn check_rules(&self, errors: &mut FieldErrors) {
        if let Some(value) = self {
            value.check_rules(errors);
        }
    }
}

macro_rules! lists {
    ($([$($extra:tt)*] $list:ty),*) => {$(
        impl<T: Rules, $($extra)*> Rules for $list {
            fn check_rules(&self, errors: &mut FieldErrors) {
                for (index, item) in self.iter().enumerate() {
                    let first = errors.len();
                    item.check_rules(errors);
                    errors.under_index(first, index);
                }
            }
        }
    )*};
}
lists!([][T], [const N: usize] [T; N], [] Vec<T>, [] VecDeque<T>, [] LinkedList<T>);

macro_rules! sets {
    ($([$($extra:tt)*] $set:ty),*) => {$(
        impl<T: Rules, $($extra)*> Rules for $set {
            fn check_rules(&self, errors: &mut FieldErrors) {
                let first = errors.len();
                self.iter().for_each(|item| item.check_rules(errors));
                errors.under_key(first, SOMEWHERE);
            }
        }
    )*};
}
sets!([] BTreeSet<T>, [] BinaryHeap<T>, [S] HashSet<T, S>);

macro_rules! maps {
    ($([$($extra:tt)*] $map:ty),*) => {$(
        impl<K: Display, V: Rules, $($extra)*> Rules for $map {
            fn check_rules(&self, errors: &mut FieldErrors) {
                for (key, value) in self {
                    let first = errors.len();
                    value.check_rules(errors);
                    if errors.len() > first {
                        errors.under_key(first, &key.to_string());
                    }
                }
            }
        }
    )*};
}
maps!([] BTreeMap<K, V>, [S] HashMap<K, V, S>);
