//! Who is calling a tool.

use std::net::IpAddr;
use std::sync::Arc;

use crate::account::Account;
use crate::scope::declared_scopes;

tokio::task_local! {
    pub(crate) static CURRENT: ToolCaller;
}

/// The three kinds of caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallerKind {
    /// Anyone without a credential.
    Guest,
    /// A signed-in user, by browser session or by a token.
    User,
    /// An agent account, whether or not a user has claimed it.
    Agent,
}

impl CallerKind {
    /// `guest`, `user` or `agent`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Guest => "guest",
            Self::User => "user",
            Self::Agent => "agent",
        }
    }
}

/// The way a request came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// From a page, by a tool call or a click.
    Browser,
    /// From an MCP client.
    Mcp,
}

impl Channel {
    /// `browser` or `mcp`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Browser => "browser",
            Self::Mcp => "mcp",
        }
    }
}

/// An agent account's registration.
#[derive(Clone, Debug)]
pub struct Registration {
    id: String,
    claimed: bool,
}

impl Registration {
    /// The id to tag the agent's rows with, so that a claim can move them.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether a user has made this agent theirs.
    pub fn is_claimed(&self) -> bool {
        self.claimed
    }
}

/// The caller of a tool. Take it as a handler's argument, or read [`ToolCaller::current`].
#[derive(Clone, Debug)]
pub struct ToolCaller {
    channel: Channel,
    address: Option<IpAddr>,
    /// `None` for a guest, who then costs no allocation.
    identity: Option<Arc<Identity>>,
}

#[derive(Clone, Debug, Default)]
struct Identity {
    user_id: Option<String>,
    registration: Option<Registration>,
    client_id: Option<String>,
    scopes: Vec<String>,
    account: Option<Account>,
}

impl ToolCaller {
    /// A caller with no credential. Scopes and a client mean nothing on one, and are ignored.
    pub fn guest() -> Self {
        Self {
            channel: Channel::Mcp,
            address: None,
            identity: None,
        }
    }

    /// The user with this id, holding no scope yet.
    pub fn user(id: impl ToString) -> Self {
        Self::with_identity(Identity {
            user_id: Some(id.to_string()),
            ..Identity::default()
        })
    }

    /// An unclaimed agent account, holding no scope yet.
    pub fn agent(registration_id: impl Into<String>) -> Self {
        Self::with_identity(Identity {
            registration: Some(Registration {
                id: registration_id.into(),
                claimed: false,
            }),
            ..Identity::default()
        })
    }

    /// Sets the scopes that the caller's token carries.
    #[must_use]
    pub fn scopes(self, scopes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = scopes.into_iter().map(|scope| scope.as_ref().to_owned());
        self.change(|identity| identity.scopes = names.collect())
    }

    /// Sets the client that holds the token.
    #[must_use]
    pub fn client(self, client_id: impl Into<String>) -> Self {
        self.change(|identity| identity.client_id = Some(client_id.into()))
    }

    /// Sets whether an agent has been claimed. An unclaimed agent has no user.
    #[must_use]
    pub fn claimed(self, claimed: bool) -> Self {
        self.change(|identity| {
            if let Some(registration) = &mut identity.registration {
                registration.claimed = claimed;
                if !claimed {
                    (identity.user_id, identity.account) = (None, None);
                }
            }
        })
    }

    /// Makes an agent the claimed agent of this user.
    #[must_use]
    pub fn bound_to(self, user_id: impl ToString) -> Self {
        self.claimed(true).change(|identity| {
            (identity.user_id, identity.account) = (Some(user_id.to_string()), None);
        })
    }

    /// The caller of the tool call that this task serves. `None` outside one, as on a click.
    pub fn current() -> Option<Self> {
        CURRENT.try_with(Self::clone).ok()
    }

    /// Whether the caller is a guest, a user or an agent account.
    pub fn kind(&self) -> CallerKind {
        match self.identity.as_deref() {
            None => CallerKind::Guest,
            Some(identity) if identity.registration.is_some() => CallerKind::Agent,
            Some(_) => CallerKind::User,
        }
    }

    /// Whether the caller has no credential.
    pub fn is_guest(&self) -> bool {
        self.kind() == CallerKind::Guest
    }

    /// Whether the caller is a user. A claimed agent is not.
    pub fn is_user(&self) -> bool {
        self.kind() == CallerKind::User
    }

    /// Whether the caller is an agent account.
    pub fn is_agent(&self) -> bool {
        self.kind() == CallerKind::Agent
    }

    /// The way the request came in.
    pub fn channel(&self) -> Channel {
        self.channel
    }

    /// Whether the request came from a page.
    pub fn via_browser(&self) -> bool {
        self.channel == Channel::Browser
    }

    /// The user, or the user who claimed the agent.
    pub fn user_id(&self) -> Option<String> {
        self.user_id_ref().map(str::to_owned)
    }

    /// An agent account's registration.
    pub fn registration(&self) -> Option<&Registration> {
        self.identity.as_ref()?.registration.as_ref()
    }

    /// The OAuth client, or the name of the static token.
    pub fn client_id(&self) -> Option<&str> {
        self.identity.as_ref()?.client_id.as_deref()
    }

    /// Whether the caller holds `scope`. A browser session holds every scope.
    pub fn can(&self, scope: impl AsRef<str>) -> bool {
        self.identity.as_ref().is_some_and(|identity| {
            self.via_browser() || identity.scopes.iter().any(|held| held == scope.as_ref())
        })
    }

    /// The names of the scopes that the caller holds.
    pub fn granted_scopes(&self) -> Vec<&str> {
        match &self.identity {
            None => Vec::new(),
            Some(_) if self.via_browser() => declared_scopes().iter().map(|s| s.name()).collect(),
            Some(identity) => identity.scopes.iter().map(String::as_str).collect(),
        }
    }

    /// The client's address, read through `trusted_proxies`.
    pub fn address(&self) -> Option<IpAddr> {
        self.address
    }

    pub(crate) fn user_id_ref(&self) -> Option<&str> {
        self.identity.as_ref()?.user_id.as_deref()
    }

    /// The user's account, once it has been loaded.
    pub(crate) fn account(&self) -> Option<&Account> {
        self.identity.as_ref()?.account.as_ref()
    }

    pub(crate) fn with_account(self, account: Account) -> Self {
        self.change(|identity| identity.account = Some(account))
    }

    pub(crate) fn arriving(mut self, channel: Channel, address: Option<IpAddr>) -> Self {
        (self.channel, self.address) = (channel, address);
        self
    }

    /// What sealed state is bound to, so that no other caller can present it.
    pub(crate) fn binding(&self) -> [&str; 4] {
        [
            self.kind().as_str(),
            self.user_id_ref().unwrap_or_default(),
            self.registration().map_or("", Registration::id),
            self.client_id().unwrap_or_default(),
        ]
    }

    fn with_identity(identity: Identity) -> Self {
        Self {
            identity: Some(Arc::new(identity)),
            ..Self::guest()
        }
    }

    fn change(mut self, change: impl FnOnce(&mut Identity)) -> Self {
        if let Some(identity) = &mut self.identity {
            change(Arc::make_mut(identity));
        }
        self
    }
}
