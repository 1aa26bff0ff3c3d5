//! Plays every rule of a model file plainly. It is the reference for the general engine's
//! statistics, and the baseline for its speed with infection, habitats and traits.
//!
//! Usage: `reference TURNS RUNS KEY=VALUE...`, where `arguments.rs` writes the words. For each run
//! it prints the turns played, and then the figures of the last turn.

mod plain;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [turns, runs, words @ ..] = &arguments[..] else {
        return Err("usage: reference TURNS RUNS KEY=VALUE...".into());
    };
    let (model, turns) = (plain::Model::new(&words.join(" ")), turns.parse::<u32>()?);
    for run in 0..runs.parse()? {
        let (mut world, mut played) = (plain::World::new(&model, run), 0);
        while played < turns && !model.stops_with(&world.counts()) {
            world.step();
            played += 1;
        }
        println!("{played} {:?}", world.figures());
    }
    Ok(())
}
