//! Each preset on ecology shows its point in at least 9 seeds of 10, and its control does not.

use greenfly::Simulation;

use crate::seeds::{assert_usually, mean, played, preset};

#[test]
fn a_hedge_keeps_both_species() {
    assert_usually(preset("hedges"), |world| !played(world, 500).has_stopped());
    assert_usually(preset("hedges").set("hedge.cover", "0%"), |world| {
        played(world, 500).has_stopped()
    });
}

#[test]
fn wasps_halve_the_greenflies_and_all_three_stages_last() {
    let share_left = |world: &Simulation| mean(world, 0, 250..300) / mean(world, 0, 40..50);
    assert_usually(preset("wasps"), |world| {
        share_left(played(world, 300)) < 0.5 && !world.counts().contains(&0)
    });
    assert_usually(preset("wasps").event("none").set("keep_going", true), |world| {
        share_left(played(world, 300)) > 0.95
    });
}

#[test]
fn an_epidemic_reaches_most_of_a_crowd_unless_half_are_immune() {
    let share_infected = |world: &mut Simulation| {
        let healthy = world.counts()[0];
        assert!(played(world, 1000).has_stopped());
        world.tallies()[0].infected as f64 / f64::from(healthy)
    };
    assert_usually(preset("epidemic"), |world| (0.7..0.95).contains(&share_infected(world)));
    assert_usually(
        preset("epidemic").set("healthy.count", "25%").set("immune.count", "25%"),
        |world| share_infected(world) < 0.35,
    );
}

#[test]
fn a_reserve_keeps_up_a_catch_that_would_collapse() {
    assert_usually(preset("fishery"), |world| {
        let early = played(world, 200).tallies()[0].died_by_chance;
        played(world, 100).tallies()[0].died_by_chance > early + 400
    });
    assert_usually(preset("fishery").set("land", "s"), |world| played(world, 300).counts() == [0]);
}

#[test]
fn the_fisherys_catch_rises_with_the_effort_and_then_falls() {
    let fishery = preset("fishery").set("land", "s");
    assert_usually(fishery.clone(), |world| {
        let [light, best, heavy] = [0.02, 0.05, 0.09].map(|effort| {
            let builder = fishery.clone().set("fish.death_chance", effort);
            let mut fished = builder.seed(world.seed()).build().unwrap();
            played(&mut fished, 300).measure("fish.died_by_chance").unwrap().unwrap()
        });
        best > 1.4 * light && best > 1.4 * heavy
    });
}

#[test]
fn rare_lightning_brings_big_fires() {
    // The greatest fall in the number of trees over 40 turns, once the forest has settled.
    let worst_loss = |world: &mut Simulation| {
        let trees: Vec<u32> = played(world, 400).table().skip(50).map(|row| row[0]).collect();
        trees.windows(41).map(|trees| trees[0].saturating_sub(trees[40])).max().unwrap()
    };
    assert_usually(preset("forest-fire"), |world| worst_loss(world) > 350);
    assert_usually(preset("forest-fire").set("tree.become_chance", 0.003), |world| {
        worst_loss(world) < 250
    });
}

#[test]
fn two_barnacles_share_two_habitats_and_each_wins_one() {
    assert_usually(preset("competitors"), |world| {
        played(world, 400).counts().iter().all(|&count| count > 100)
    });
    for (land, loser) in [("l", 1), ("u", 0)] {
        assert_usually(preset("competitors").set("land", land), |world| {
            played(world, 500).counts()[loser] == 0
        });
    }
}

#[test]
fn otters_bring_fewer_urchins_and_more_kelp() {
    let change =
        |world: &Simulation, series| mean(world, series, 200..400) / mean(world, series, 50..100);
    assert_usually(preset("cascade"), |world| {
        change(played(world, 400), 0) < 0.6 && change(world, 2) > 2.0
    });
    assert_usually(preset("cascade").event("none"), |world| {
        (0.9..1.1).contains(&change(played(world, 400), 2))
    });
}

#[test]
fn voles_fall_in_every_winter() {
    let winter_shares = |world: &mut Simulation| {
        played(world, 300);
        [0, 100, 200].map(|year| {
            mean(world, 0, year + 75..year + 100) / mean(world, 0, year + 25..year + 50)
        })
    };
    assert_usually(preset("seasons"), |world| {
        winter_shares(world).iter().all(|share| (0.1..0.5).contains(share))
    });
    assert_usually(preset("seasons").event("none"), |world| {
        winter_shares(world).iter().all(|&share| share > 0.85)
    });
}
