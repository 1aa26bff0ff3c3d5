//! Plays a food web plainly. It is the baseline for the general engine's speed on models with no
//! infection, habitats or traits, since it is quicker on those than `benches/reference/` is.
//!
//! Usage: `plain_web TURNS RUNS KEY=VALUE...`. It prints the turns played.

mod model;
#[path = "../reference/plain/random.rs"]
mod random;
mod world;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [turns, runs, words @ ..] = &arguments[..] else {
        return Err("usage: plain_web TURNS RUNS KEY=VALUE...".into());
    };
    let model = model::Model::new(&words.join(" "));
    let mut played = 0_u64;
    for run in 0..runs.parse()? {
        let mut world = world::World::new(&model, run);
        for _ in 0..turns.parse::<u32>()? {
            world.step();
            played += 1;
            let mut counts = model.species.iter().zip(world.counts());
            if counts.any(|(species, count)| count == 0 && !species.optional) {
                break;
            }
        }
    }
    println!("{played}");
    Ok(())
}
