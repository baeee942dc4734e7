use std::time::{Duration, SystemTime};

use aws_lc_rs::encoding::{AsDer, EcPrivateKeyRfc5915Der};
use aws_lc_rs::signature::{
    ECDSA_P256_SHA256_FIXED_SIGNING, ECDSA_P384_SHA384_FIXED_SIGNING, EcdsaKeyPair,
};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use suprnova_agents::{AgentsConfig, IdentityType, SigningKey, TrustedIssuer};

use super::fixture::{Node, PROVIDER, PROVIDER_KEYS, World, routes};
use super::steps::ok;
use crate::support::blog::faults;
use crate::support::databases::TestDatabase;

fn pem(label: &str, der: &[u8]) -> String {
    format!(
        "-----BEGIN {label}-----\n{}\n-----END {label}-----\n",
        BASE64_STANDARD.encode(der)
    )
}

#[tokio::test]
async fn a_wiring_mistake_stops_the_boot_and_says_what_to_write() {
    let world = World::new(TestDatabase::sqlite().await);
    let without_oauth = AgentsConfig::new().agent_auth(world.defaults());
    assert!(faults(routes(), without_oauth).contains(".oauth_server("));

    let key = SigningKey::generate();
    let p384 = EcdsaKeyPair::generate(&ECDSA_P384_SHA384_FIXED_SIGNING).unwrap();
    let p384 = pem("PRIVATE KEY", p384.to_pkcs8v1().unwrap().as_ref());
    for (agent_auth, fix) in [
        (
            world.defaults().signing_key("a", &key.pem()[..100]),
            "from BEGIN to END",
        ),
        (world.defaults().signing_key("a", p384), "P-256"),
        (world.defaults().signing_key(" ", key.pem()), "blank id"),
        (
            world
                .defaults()
                .signing_key("a", key.pem())
                .previous_signing_key("a", key.pem(), SystemTime::now()),
            "same id",
        ),
        (
            world.defaults().enable(IdentityType::IdentityAssertion),
            ".trust(",
        ),
        (
            world
                .agent_auth()
                .trust(TrustedIssuer::new(PROVIDER, PROVIDER_KEYS, "Again")),
            "once",
        ),
        (
            world.agent_auth().trust(TrustedIssuer::new(
                "https://b.example",
                "http://b.example/keys",
                "B",
            )),
            "https",
        ),
        (world.defaults().claim_page("claim"), "starts with /"),
        (
            world.defaults().user_code_lifetime(Duration::ZERO),
            "user_code_lifetime",
        ),
    ] {
        let error = faults(routes(), world.config(agent_auth));
        assert!(
            error.contains(fix) && !error.contains(&key.pem()[70..100]),
            "{fix}: {error}"
        );
    }
}

#[tokio::test]
async fn a_key_is_read_as_people_save_it() {
    let pair = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING).unwrap();
    let clean = pem("PRIVATE KEY", pair.to_pkcs8v1().unwrap().as_ref());
    let sec1: EcPrivateKeyRfc5915Der = pair.private_key().as_der().unwrap();
    let from_openssl = pem("EC PARAMETERS", b"curve") + &pem("EC PRIVATE KEY", sec1.as_ref());
    let node = Node::with(|auth| auth.signing_key("a", &clean)).await;
    let agent = node.anonymous().await;
    let saved = ["\r\n", "\\n", "\\r\\n", " "].map(|line_break| clean.replace('\n', line_break));
    for pem in saved.into_iter().chain([from_openssl]) {
        ok(node
            .world
            .node(|auth| auth.signing_key("a\r", pem))
            .exchange(&agent)
            .await);
    }
}
