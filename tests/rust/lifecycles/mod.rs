//! Seeded random steps in the lives of grants and agents, on two nodes. A model says what each
//! step must answer and which tokens must work afterwards. `scripts/stress` runs more seeds.

mod agent;
mod grant;
pub(crate) mod steps;
mod world;

use std::collections::HashSet;

use crate::support::databases::{TestDatabase, on_both_databases};
use agent::Agent;
use grant::Grant;
use world::World;

const STEPS: usize = 250;

on_both_databases!(every_step_answers_as_the_model_does);

async fn every_step_answers_as_the_model_does(database: TestDatabase) {
    let first = std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a number"));
    let seeds = if std::env::var_os("STRESS").is_some() {
        100
    } else {
        3
    };
    let mut seen = HashSet::new();
    for seed in first..first + seeds {
        println!("SEED={seed}");
        let mut world = World::new(&database, seed);
        live(&mut world).await;
        seen.extend(world.seen);
    }
    assert_eq!(
        seen.len(),
        2 * 8,
        "each step is both allowed and refused: {seen:?}"
    );
}

async fn live(world: &mut World) {
    let (mut grants, mut agents) = (Vec::<Grant>::new(), Vec::<Agent>::new());
    for _ in 0..STEPS {
        match world.random.u8(..100) {
            0..7 => grants.push(Grant::start(world).await),
            7..14 => agents.push(Agent::start(world).await),
            14..22 => world.wait(),
            22..24 => world.change_a_password(),
            24..27 => {
                world.node().prune().await;
                grants
                    .iter_mut()
                    .for_each(|grant| grant.note_prune(world.now));
            }
            27..60 => {
                if let Some(index) = world.recent(grants.len()) {
                    grants[index].step(world).await;
                    grants[index].check(world).await;
                }
            }
            _ => {
                if let Some(index) = world.recent(agents.len()) {
                    agents[index].step(world).await;
                    agents[index].check(world).await;
                }
            }
        }
    }
    for grant in &grants {
        grant.check(world).await;
    }
    for agent in &agents {
        agent.check(world).await;
    }
}
