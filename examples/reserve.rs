//! Manages a meadow by a rule that depends on place: whenever the foxes grow many, those in its
//! western half are removed. Run it with `cargo run --release --example reserve`.

use greenfly::{Simulation, SimulationError};

const FOX: i16 = 1;
const EMPTY: i16 = -1;

fn main() -> Result<(), SimulationError> {
    let mut meadow = Simulation::builder()
        .preset("meadow")
        .set("size", "120x60")
        .event("50..:100 set plants.regrow 40 as Winter")
        .event("100..:100 set plants.regrow 20 as Summer")
        .seed(7)
        .build()?;
    let width = meadow.model().size().width as usize;

    println!("turn  rabbits  foxes  rabbit clumping");
    while meadow.turn() < 500 && !meadow.has_stopped() {
        meadow.run(25)?;
        if meadow.counts()[1] > 100 {
            let mut species = meadow.layer("species")?;
            for cell in species.chunks_mut(width).flat_map(|row| &mut row[..width / 2]) {
                if *cell == FOX {
                    *cell = EMPTY;
                }
            }
            meadow.set_layer("species", &species)?;
        }
        let (turn, counts) = (meadow.turn(), meadow.counts());
        let clumping = meadow.measure("rabbit.clumping")?.unwrap_or(f64::NAN);
        println!("{turn:4}  {:7}  {:5}  {clumping:15.2}", counts[0], counts[1]);
    }

    // `greenfly --load FILE` opens this in the game, with all its history.
    let path = std::env::temp_dir().join("reserve.world");
    meadow.save(std::fs::File::create(&path)?)?;
    println!("Saved {}", path.display());
    Ok(())
}
