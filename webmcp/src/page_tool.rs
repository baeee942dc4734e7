//! A typed tool that a Rust front end defines.

use std::cell::OnceCell;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use serde::Serialize;
use suprnova_webmcp_schema::__private::schemars::JsonSchema;
use suprnova_webmcp_schema::{Schema, ToolInput, enforced_schema, output_schema, read_input_with};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::future_to_promise;
use web_sys::AbortSignal;

use crate::js::{Js, Task};
use crate::model_context::require_webmcp;
use crate::registry::{Call, HINTS, Tool};
use crate::reply::{self, Reply};
use crate::{ToolError, ToolHandle, ToolResult, WebMcpError};

/// The input of a tool that takes none.
#[crate::tool_input(crate = suprnova_webmcp_schema)]
#[derive(Clone, Copy, Debug, Default)]
pub struct NoInput {}

/// A tool for the agent in the user's browser. Its input is an `Input`, checked as a server would.
#[must_use = "a tool does nothing until it is registered"]
pub struct PageTool<Input, Output = ToolResult> {
    described: Described,
    into_reply: fn(Output) -> Reply,
    input: PhantomData<fn(Input)>,
}

#[derive(Debug, Default)]
struct Described {
    name: String,
    description: String,
    title: Option<String>,
    /// In the order of [`HINTS`].
    hints: [bool; 4],
    exposed_to: Option<Vec<String>>,
    output_schema: Option<fn() -> Js>,
}

impl<Input: ToolInput> PageTool<Input> {
    /// A name is 1 to 128 ASCII letters, digits, `_`, `-` and `.`.
    pub fn new(name: impl Into<String>, description: impl Into<String>) -> Self {
        let described = Described {
            name: name.into(),
            description: description.into(),
            ..Described::default()
        };
        Self {
            described,
            into_reply: |result| Ok(result.to_js()),
            input: PhantomData,
        }
    }

    /// Publishes the schema of `Output`, a `#[tool_output]`. The callback then returns one.
    pub fn output<Output: Serialize + JsonSchema>(mut self) -> PageTool<Input, Output> {
        self.described.output_schema = Some(|| Js::from(&output_schema::<Output>()));
        PageTool {
            described: self.described,
            into_reply: |output| Js::serialized(&output).map(reply::json),
            input: PhantomData,
        }
    }
}

impl<Input: ToolInput, Output: 'static> PageTool<Input, Output> {
    /// A name for people to read.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.described.title = Some(title.into());
        self
    }

    /// Hints that the tool changes nothing.
    pub fn read_only(self) -> Self {
        self.hint(0)
    }

    /// Hints that the result may hold text that someone other than the app wrote.
    pub fn untrusted_content(self) -> Self {
        self.hint(1)
    }

    /// Hints that a call is significant or cannot be undone.
    pub fn consequential(self) -> Self {
        self.hint(2)
    }

    /// Hints that the tool is for developers.
    pub fn debugging(self) -> Self {
        self.hint(3)
    }

    fn hint(mut self, position: usize) -> Self {
        self.described.hints[position] = true;
        self
    }

    /// Other origins whose frames may call the tool.
    pub fn exposed_to(mut self, origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.described.exposed_to = Some(origins.into_iter().map(Into::into).collect());
        self
    }

    /// Offers the tool for as long as the handle is kept. `run` never sees invalid input, and its
    /// error reaches the agent as a result.
    pub fn register<Running>(
        self,
        run: impl Fn(Input) -> Running + 'static,
    ) -> Result<ToolHandle, WebMcpError>
    where
        Running: Future<Output = Result<Output, ToolError>> + 'static,
    {
        self.register_with_signal(move |input, _| run(input))
    }

    /// As [`Self::register`], with a signal that aborts when the agent cancels the call.
    pub fn register_with_signal<Running>(
        self,
        run: impl Fn(Input, AbortSignal) -> Running + 'static,
    ) -> Result<ToolHandle, WebMcpError>
    where
        Running: Future<Output = Result<Output, ToolError>> + 'static,
    {
        require_webmcp()?;
        let (schema, into_reply) = (OnceCell::new(), self.into_reply);
        let begin = move |call: Call| {
            call.go_on()?;
            let schema = schema.get_or_init(|| Schema::new(&Js::from(&enforced_schema::<Input>())));
            let input = read_input_with(schema, call.input, |input| input.to_value())
                .map_err(reply::invalid)?;
            let running = run(input, call.signal.unchecked_into());
            Ok(Box::pin(async move {
                into_reply(running.await.map_err(|error| Js::from(error.0.as_str()))?)
            }) as _)
        };
        ToolHandle::register(
            self.described
                .into_tool(Input::input_schema().into(), Box::new(begin)),
        )
    }
}

/// Reads a call's input and starts the app's callback.
type Begin = dyn Fn(Call) -> Result<Task<Reply>, Js>;

impl Described {
    /// Not generic, so that each further tool adds little to an app's module.
    fn into_tool(self, input_schema: Js, begin: Box<Begin>) -> Rc<Tool> {
        let source = Js::record()
            .with("name", self.name.as_str())
            .with("description", self.description.as_str())
            .with(
                "title",
                self.title.as_deref().map_or(Js::undefined(), Js::from),
            )
            .with("inputSchema", input_schema)
            .with(
                "outputSchema",
                self.output_schema
                    .map_or(Js::undefined(), |schema| schema()),
            );
        if let Some(origins) = &self.exposed_to {
            let list = Js::list(());
            origins
                .iter()
                .for_each(|origin| list.push(&origin.as_str().into()));
            source.set("exposedTo", list);
        }
        for (key, hint) in HINTS.iter().zip(self.hints) {
            source.set(key, hint);
        }
        Tool::new(
            source.clone(),
            &source,
            &HINTS,
            Box::new(move |call| Box::pin(finish(begin(call)))),
        )
    }
}

/// The app's future may wait for anything, so it runs as a task of its own.
async fn finish(begun: Result<Task<Reply>, Js>) -> Reply {
    let running = begun?;
    let promise = future_to_promise(async { Ok(reply::into_result(running.await).into()) });
    promise.unchecked_into::<Js>().await
}

impl<Input, Output> fmt::Debug for PageTool<Input, Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PageTool").field(&self.described).finish()
    }
}
