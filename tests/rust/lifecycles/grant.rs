//! The model of one authorization, from the request to the end of its grant.

use serde_json::Value;

use super::world::{Consent, DAY, HOUR, Token, World};

pub(super) struct Grant {
    consent: Consent,
    authorization: Token,
    /// The approval's answer, and when its code lapses.
    code: Option<(Value, u64)>,
    is_code_pruned: bool,
    /// Set by the exchange.
    id: Option<String>,
    access: Vec<Token>,
    refresh: Vec<Token>,
    is_revoked: bool,
}

impl Grant {
    pub(super) async fn start(world: &mut World) -> Self {
        let user = world.any_user();
        let id = world.node().authorize(user, &[]).await;
        Self {
            consent: world.consent(user),
            authorization: Token::new(&id.into(), world.now + 15),
            code: None,
            is_code_pruned: false,
            id: None,
            access: Vec::new(),
            refresh: Vec::new(),
            is_revoked: false,
        }
    }

    /// Most often the step that comes next, and otherwise any.
    pub(super) async fn step(&mut self, world: &mut World) {
        let next = [self.code.is_some(), self.id.is_some()]
            .map(u8::from)
            .iter()
            .sum();
        match if world.random.bool() {
            next
        } else {
            world.random.u8(..6)
        } {
            0 => self.decide(world).await,
            1 => self.exchange(world).await,
            2 => self.refresh(world).await,
            3 => self.revoke_access(world).await,
            4 => self.revoke_refresh(world).await,
            _ => self.disconnect(world).await,
        }
    }

    async fn decide(&mut self, world: &mut World) {
        let (user, approves) = (world.mostly(self.consent.0), world.random.u8(..8) > 0);
        let allowed = world.consent(user) == self.consent && self.authorization.is_good(world.now);
        let decision = if approves { "approve" } else { "deny" };
        let answer = world
            .node()
            .decide(user, &self.authorization.secret, decision)
            .await;
        if let Some(answer) = world.expect("decide", allowed, answer) {
            self.authorization.is_spent = true;
            self.code = approves.then_some((answer, world.now + 5));
        }
    }

    async fn exchange(&mut self, world: &mut World) {
        let Some((approved, expires)) = &self.code else {
            return;
        };
        let allowed = self.id.is_none() && world.now < *expires && world.stands(self.consent);
        self.is_revoked |= self.id.is_some() && !self.is_code_pruned;
        let before = world.listed(self.consent.0, "grant").await;
        let answer = world.node().exchange(approved).await;
        if let Some(tokens) = world.expect("exchange", allowed, answer) {
            self.keep(&tokens, world.now);
            let after = world.listed(self.consent.0, "grant").await;
            self.id = Some(after.into_iter().find(|id| !before.contains(id)).unwrap());
        }
    }

    async fn refresh(&mut self, world: &mut World) {
        let Some(index) = world.recent(self.refresh.len()) else {
            return;
        };
        let allowed = self.holds(world) && self.refresh[index].is_good(world.now);
        let token = &mut self.refresh[index];
        self.is_revoked |= token.is_spent && world.now < token.expires;
        let answer = world.node().refresh(&token.secret).await;
        if let Some(tokens) = world.expect("refresh", allowed, answer) {
            token.is_spent = true;
            self.keep(&tokens, world.now);
        }
    }

    async fn revoke_access(&mut self, world: &mut World) {
        let Some(index) = world.recent(self.access.len()) else {
            return;
        };
        world.node().revoke(&self.access[index].secret).await;
        self.access[index].is_spent = true;
    }

    async fn revoke_refresh(&mut self, world: &mut World) {
        let Some(index) = world.recent(self.refresh.len()) else {
            return;
        };
        world.node().revoke(&self.refresh[index].secret).await;
        self.is_revoked |= world.now < self.refresh[index].expires;
    }

    async fn disconnect(&mut self, world: &mut World) {
        let Some(id) = &self.id else { return };
        let user = world.any_user();
        world.node().disconnect(user, "grant", id).await;
        self.is_revoked |= user == self.consent.0;
    }

    /// A spent code is recognised until a maintenance pass finds it lapsed.
    pub(super) fn note_prune(&mut self, now: u64) {
        self.is_code_pruned |= self
            .code
            .as_ref()
            .is_some_and(|(_, expires)| *expires <= now);
    }

    pub(super) async fn check(&self, world: &mut World) {
        for token in &self.access {
            let allowed = self.holds(world) && token.is_good(world.now);
            world
                .expect_access(&token.secret, allowed, Some(self.consent.0))
                .await;
        }
        if let (Some(id), Some(newest)) = (&self.id, self.refresh.last()) {
            let is_listed = world.listed(self.consent.0, "grant").await.contains(id);
            assert_eq!(is_listed, self.holds(world) && newest.is_good(world.now));
        }
    }

    fn holds(&self, world: &World) -> bool {
        !self.is_revoked && world.stands(self.consent)
    }

    fn keep(&mut self, tokens: &Value, now: u64) {
        self.access
            .push(Token::new(&tokens["access_token"], now + HOUR));
        self.refresh
            .push(Token::new(&tokens["refresh_token"], now + 30 * DAY));
    }
}
