//! The settings that each MCP endpoint has for itself.

use std::sync::Arc;

use crate::resolvers::CallerResolver;
use crate::scope::Scope;

/// A further MCP endpoint, with its own tools, resolvers and resource identity.
///
/// `AgentsConfig` has the same builders for the main endpoint.
#[derive(Clone)]
#[must_use]
pub struct Endpoint {
    pub(crate) path: String,
    pub(crate) tools: Option<Vec<String>>,
    pub(crate) renames: Vec<(String, String)>,
    pub(crate) resolvers: Vec<Arc<dyn CallerResolver>>,
    pub(crate) authorization_servers: Vec<String>,
    pub(crate) server_info: Option<(String, String)>,
    pub(crate) resource_name: Option<String>,
    pub(crate) instructions: Option<String>,
    pub(crate) requires_sign_in: bool,
    pub(crate) sign_in_scopes: Vec<Scope>,
    pub(crate) lists_upgradable_tools: bool,
    pub(crate) challenges_in_result: bool,
}

impl Endpoint {
    /// An endpoint at `path`, such as `/mcp/admin`.
    pub fn at(path: impl Into<String>) -> Self {
        Self {
            path: String::new(),
            tools: None,
            renames: Vec::new(),
            resolvers: Vec::new(),
            authorization_servers: Vec::new(),
            server_info: None,
            resource_name: None,
            instructions: None,
            requires_sign_in: false,
            sign_in_scopes: Vec::new(),
            lists_upgradable_tools: false,
            challenges_in_result: false,
        }
        .moved_to(&path.into())
    }

    pub(crate) fn moved_to(mut self, path: &str) -> Self {
        self.path = format!("/{}", path.trim().trim_matches('/'));
        self
    }
}

/// Writes each builder once, for `Endpoint` and for the main endpoint of `AgentsConfig`.
macro_rules! endpoint_builders {
    ($target:ty, |$this:ident| $endpoint:expr) => {
        impl $target {
            fn with_endpoint(mut self, change: impl FnOnce(&mut $crate::Endpoint)) -> Self {
                let $this = &mut self;
                change($endpoint);
                self
            }

            /// Serves only these tools. An endpoint that lists none serves every tool that no
            /// other endpoint lists.
            pub fn tools(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
                self.with_endpoint(|e| {
                    e.tools
                        .get_or_insert_default()
                        .extend(names.into_iter().map(Into::into))
                })
            }

            /// Serves a tool under another name on this endpoint.
            pub fn rename_tool(self, tool: impl Into<String>, name: impl Into<String>) -> Self {
                self.with_endpoint(|e| e.renames.push((tool.into(), name.into())))
            }

            /// Adds a way to turn a token into a caller. Resolvers are asked in order.
            pub fn resolver(self, resolver: impl $crate::CallerResolver) -> Self {
                self.with_endpoint(|e| e.resolvers.push(::std::sync::Arc::new(resolver)))
            }

            /// Names an issuer in the protected resource metadata, for tokens that a resolver of
            /// your own checks.
            pub fn authorization_server(self, issuer: impl Into<String>) -> Self {
                self.with_endpoint(|e| e.authorization_servers.push(issuer.into()))
            }

            /// The name and version that clients are told. The default name is `APP_NAME`.
            pub fn server_info(self, name: impl Into<String>, version: impl Into<String>) -> Self {
                self.with_endpoint(|e| e.server_info = Some((name.into(), version.into())))
            }

            /// The name in the protected resource metadata. The default is `APP_NAME`.
            pub fn resource_name(self, name: impl Into<String>) -> Self {
                self.with_endpoint(|e| e.resource_name = Some(name.into()))
            }

            /// Guidance on these tools, which a client gives to its model.
            pub fn instructions(self, text: impl Into<String>) -> Self {
                self.with_endpoint(|e| e.instructions = Some(text.into()))
            }

            /// Answers 401 to every request without a token, for clients that sign in only when
            /// they connect.
            pub fn require_sign_in(self) -> Self {
                self.with_endpoint(|e| e.requires_sign_in = true)
            }

            /// Adds scopes to every 401, so that one sign-in serves more than the first tool called.
            pub fn sign_in_scopes(self, scopes: impl IntoIterator<Item = $crate::Scope>) -> Self {
                self.with_endpoint(|e| e.sign_in_scopes.extend(scopes))
            }

            /// Also lists the tools that a token lacks only scopes for, so that a client can step up.
            pub fn list_upgradable_tools(self) -> Self {
                self.with_endpoint(|e| e.lists_upgradable_tools = true)
            }

            /// Puts a call's challenge in an error result, and `securitySchemes` on each tool, for
            /// clients that read nothing else, such as ChatGPT.
            pub fn challenge_in_result(self) -> Self {
                self.with_endpoint(|e| e.challenges_in_result = true)
            }
        }
    };
}

pub(crate) use endpoint_builders;

endpoint_builders!(Endpoint, |endpoint| endpoint);
