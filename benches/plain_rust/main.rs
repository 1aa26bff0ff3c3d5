//! The speed baseline. Usage: `plain_rust SIDE GREENFLIES LADYBIRDS TURNS RUNS`. It prints the
//! turns simulated.

mod world;

use world::{Kind, World};

fn main() {
    let numbers: Vec<usize> = std::env::args().skip(1).map_while(|arg| arg.parse().ok()).collect();
    let [side, greenflies, ladybirds, turns, runs] = numbers[..] else {
        eprintln!("usage: plain_rust SIDE GREENFLIES LADYBIRDS TURNS RUNS");
        std::process::exit(2);
    };
    let mut simulated = 0_u64;
    for run in 0..runs {
        let mut world = World::new(side, greenflies, ladybirds, run as u64);
        for _ in 0..turns {
            world.step();
            simulated += 1;
            if world.count(Kind::Greenfly) == 0 || world.count(Kind::Ladybird) == 0 {
                break;
            }
        }
    }
    println!("{simulated}");
}
