//! Lets `#[tool]` find its input in the handler's last argument.
#![allow(missing_docs)]

use std::marker::PhantomData;

use serde_json::Value;
use suprnova_webmcp_schema::{ToolInput, input_problems, knows_argument};

use super::Input;

pub trait InputArgument {
    type Input: ToolInput;
}

impl<T: ToolInput> InputArgument for Input<T> {
    type Input = T;
}

pub fn require_input<T: ToolInput>() {}

/// `(&Argument::<T>::PROBE).schema()` resolves to `IsInput` where that applies, as it needs one
/// reference fewer.
pub struct Argument<T>(PhantomData<T>);

impl<T> Argument<T> {
    pub const PROBE: Self = Self(PhantomData);
}

pub trait IsInput {
    fn knows(&self, key: &str) -> bool;
    fn problems(&self) -> Vec<String>;
    fn schema(&self) -> Option<&'static Value>;
}

impl<T: InputArgument> IsInput for Argument<T> {
    fn knows(&self, key: &str) -> bool {
        knows_argument::<T::Input>(key)
    }

    fn problems(&self) -> Vec<String> {
        input_problems::<T::Input>()
    }

    fn schema(&self) -> Option<&'static Value> {
        Some(T::Input::input_schema())
    }
}

pub trait IsNotInput {
    fn knows(&self, _: &str) -> bool {
        false
    }

    fn problems(&self) -> Vec<String> {
        Vec::new()
    }

    fn schema(&self) -> Option<&'static Value> {
        None
    }
}

impl<T> IsNotInput for &Argument<T> {}

/// A `#[tool_input]`, for `generate-types`.
pub struct InputType {
    pub name: &'static str,
    pub schema: fn() -> &'static Value,
}

inventory::collect!(InputType);

impl InputType {
    pub const fn of<T: ToolInput>(name: &'static str) -> Self {
        Self {
            name,
            schema: T::input_schema,
        }
    }
}
