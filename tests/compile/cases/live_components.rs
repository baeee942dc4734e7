use suprnova_agents::live::LiveComponent;

#[derive(LiveComponent)]
struct Nameless {}

#[derive(LiveComponent)]
#[live(name = "app/slashed", source = "")]
struct Slashed {}

#[derive(LiveComponent)]
#[live(name = "app.tuple", source = "")]
struct Tuple(u64);

#[derive(LiveComponent)]
#[live(name = "app.both", source = "")]
struct Both {
    #[locked]
    #[transient]
    owner: String,
}

fn main() {}
