//! `cargo bench`: whole programs against a peer, taken in turn, as medians.
//! `cargo bench -- NAME` runs only the cases whose names contain NAME.

mod food_webs;
mod harness;
mod hashlife;
mod life;
mod reference;
mod screen;
mod worlds;

use anyhow::Result;

use harness::Bench;

type Case = fn(&Bench) -> Result<()>;

const CASES: [(&str, Case); 24] = [
    ("large world", worlds::large_world),
    ("many worlds", worlds::many_worlds),
    ("large ocean", food_webs::large_ocean),
    ("large meadow", food_webs::large_meadow),
    ("many oceans", food_webs::many_oceans),
    ("huge meadow", food_webs::huge_meadow),
    ("large epidemic", reference::large_epidemic),
    ("large hedges", reference::large_hedges),
    ("large camouflage", reference::large_camouflage),
    ("huge camouflage", reference::huge_camouflage),
    ("seasons", food_webs::seasons),
    ("mesa", worlds::mesa),
    ("scaling", worlds::scaling),
    ("small worlds", worlds::small_worlds),
    ("memory", worlds::memory),
    ("long table", worlds::long_table),
    ("going back", screen::going_back),
    ("forecast", screen::forecast),
    ("keys", screen::keys),
    ("soup", life::soup),
    ("sparse", life::sparse),
    ("big file", life::big_file),
    ("regular", hashlife::regular),
    ("auto", hashlife::auto),
];

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let bench = Bench::new()?;
    for (name, case) in CASES.into_iter().filter(|(name, _)| name.contains(&filter)) {
        println!("{name}");
        case(&bench)?;
    }
    Ok(())
}
