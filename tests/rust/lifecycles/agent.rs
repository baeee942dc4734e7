//! The model of one agent account, from its registration through its claim to its end.

use serde_json::{Value, json};

use super::steps::ok;
use super::world::{Consent, DAY, HOUR, Token, World};
use crate::oauth::fixture::text;

const MAX_WRONG_CODES: u32 = 5;

pub(super) struct Agent {
    registered: Value,
    /// Unless something extends it, or the user revokes it first.
    ends: u64,
    /// Whom a `service_auth` agent named.
    fixed_user: Option<&'static str>,
    attempts: Vec<Attempt>,
    owner: Option<Consent>,
    /// The answer to the poll that followed the claim.
    collected: Option<Value>,
    /// Each with whether it was issued after the claim.
    access: Vec<(Token, bool)>,
    is_revoked: bool,
}

struct Attempt {
    ceremony: Value,
    user: &'static str,
    expires: u64,
    wrong_codes: u32,
}

impl Agent {
    pub(super) async fn start(world: &mut World) -> Self {
        let fixed_user = (world.random.u8(..3) == 0).then(|| world.any_user());
        let body = match fixed_user {
            Some(user) => {
                json!({ "type": "service_auth", "login_hint": format!("{user}@example.com") })
            }
            None => json!({ "type": "anonymous" }),
        };
        let registered = ok(world.node().register(body).await);
        let attempt = fixed_user.map(|user| Attempt::new(&registered["claim"], user, world.now));
        Self {
            registered,
            ends: world.now + DAY,
            fixed_user,
            attempts: Vec::from_iter(attempt),
            owner: None,
            collected: None,
            access: Vec::new(),
            is_revoked: false,
        }
    }

    /// Most often the step that comes next, and otherwise any.
    pub(super) async fn step(&mut self, world: &mut World) {
        let done = [
            !self.attempts.is_empty(),
            self.owner.is_some(),
            self.collected.is_some(),
        ];
        let next = done.map(u8::from).iter().sum();
        match if world.random.u8(..5) < 2 {
            next
        } else {
            world.random.u8(..8)
        } {
            0 => self.ask_for_claim(world).await,
            1 => self.enter_code(world, true).await,
            2 => self.poll(world).await,
            3 | 4 => self.trade_assertion(world).await,
            5 => {
                for _ in 0..world.random.u32(3..=6) {
                    self.enter_code(world, false).await;
                }
            }
            6 => self.revoke_access(world).await,
            _ => self.disconnect(world).await,
        }
    }

    async fn ask_for_claim(&mut self, world: &mut World) {
        let user = world.any_user();
        let may_name = self.fixed_user.is_none_or(|fixed| fixed == user);
        let allowed = self.is_live(world) && self.owner.is_none() && may_name;
        let answer = world.node().ask_for_claim(&self.registered, user).await;
        if let Some(answer) = world.expect("ask for a claim", allowed, answer) {
            self.attempts
                .push(Attempt::new(&answer["claim_attempt"], user, world.now));
        }
    }

    async fn enter_code(&mut self, world: &mut World, is_right: bool) {
        let Some(index) = world.recent(self.attempts.len()) else {
            return;
        };
        let waits = self.is_live(world) && self.owner.is_none() && index + 1 == self.attempts.len();
        let attempt = &mut self.attempts[index];
        let user = world.mostly(attempt.user);
        let is_open = world.now < attempt.expires && attempt.wrong_codes < MAX_WRONG_CODES;
        let counts = waits && is_open && user == attempt.user;

        let mut typed = attempt.ceremony.clone();
        if !is_right {
            let code: u32 = text(&typed["user_code"]).parse().unwrap();
            typed["user_code"] = format!("{:06}", (code + 1) % 1_000_000).into();
            attempt.wrong_codes += u32::from(counts);
        }
        let answer = world.node().confirm(user, &typed).await;
        let remaining = (counts && !is_right).then(|| MAX_WRONG_CODES - attempt.wrong_codes);
        assert_eq!(answer.json()["attempts_remaining"], json!(remaining));
        if world
            .expect("enter a code", counts && is_right, answer)
            .is_some()
        {
            self.owner = Some(world.consent(user));
            self.ends = self.ends.max(world.now + 10);
        }
    }

    async fn poll(&mut self, world: &mut World) {
        let allowed = self.is_live(world) && self.owner.is_some() && self.collected.is_none();
        let answer = world.node().poll(&self.registered).await;
        if let Some(tokens) = world.expect("poll", allowed, answer) {
            self.ends = world.now + 30 * DAY;
            self.keep(&tokens, world.now);
            self.collected = Some(tokens);
        }
    }

    async fn trade_assertion(&mut self, world: &mut World) {
        let (holder, is_current) = match &self.collected {
            Some(tokens) if self.fixed_user.is_some() || world.random.bool() => (tokens, true),
            _ if self.fixed_user.is_some() => return,
            _ => (&self.registered, self.owner.is_none()),
        };
        let answer = world.node().trade_assertion(holder, &[]).await;
        let allowed = is_current && self.is_live(world);
        if let Some(tokens) = world.expect("trade an assertion", allowed, answer) {
            self.keep(&tokens, world.now);
        }
    }

    async fn revoke_access(&mut self, world: &mut World) {
        let Some(index) = world.recent(self.access.len()) else {
            return;
        };
        let (token, _) = &mut self.access[index];
        world.node().revoke(&token.secret).await;
        token.is_spent = true;
    }

    async fn disconnect(&mut self, world: &mut World) {
        let user = world.any_user();
        world.node().disconnect(user, "agent", &self.id()).await;
        self.is_revoked |= self.user() == Some(user);
    }

    pub(super) async fn check(&self, world: &mut World) {
        for (token, is_claimed) in &self.access {
            let is_current = *is_claimed == self.owner.is_some();
            let allowed = self.is_live(world) && is_current && token.is_good(world.now);
            world
                .expect_access(&token.secret, allowed, self.user())
                .await;
        }
        if let Some(user) = self.user() {
            let is_listed = world.listed(user, "agent").await.contains(&self.id());
            assert_eq!(is_listed, self.is_live(world));
        }
        let events = world.events.lock().unwrap();
        let told = events.iter().filter(|(id, _)| *id == self.id());
        let told: Vec<_> = told.map(|(_, user)| user.as_str()).collect();
        assert_eq!(told, self.user().as_slice());
    }

    fn id(&self) -> String {
        text(&self.registered["registration_id"])
    }

    fn user(&self) -> Option<&'static str> {
        self.owner.map(|(user, _)| user)
    }

    fn is_live(&self, world: &World) -> bool {
        let stands = self.owner.is_none_or(|consent| world.stands(consent));
        !self.is_revoked && world.now < self.ends && stands
    }

    fn keep(&mut self, tokens: &Value, now: u64) {
        let token = Token::new(&tokens["access_token"], now + HOUR);
        self.access.push((token, self.owner.is_some()));
    }
}

impl Attempt {
    fn new(ceremony: &Value, user: &'static str, now: u64) -> Self {
        Self {
            ceremony: ceremony.clone(),
            user,
            expires: now + 10,
            wrong_codes: 0,
        }
    }
}
