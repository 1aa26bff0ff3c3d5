//! Each preset on evolution shows its point in at least 9 seeds of 10, and its control does not.

use greenfly::Simulation;

use crate::seeds::{assert_usually, played, preset};

/// A measure of creatures that have all gone passes no comparison.
fn measure(world: &Simulation, name: &str) -> f64 {
    world.measure(name).unwrap().unwrap_or(f64::NAN)
}

#[test]
fn moths_darken_with_the_bark_and_grow_pale_again() {
    let darkness = |world: &mut Simulation, turns| measure(played(world, turns), "moth.trait");
    assert_usually(preset("camouflage"), |world| {
        darkness(world, 50) < 3.0 && darkness(world, 200) > 12.0 && darkness(world, 200) < 3.0
    });
    assert_usually(preset("camouflage").event("none"), |world| darkness(world, 250) < 3.0);
}

#[test]
fn the_islet_loses_a_colour_and_the_mainland_keeps_both() {
    // With only the levels 0 and 15, the spread is 7.5 at half and half, and 6 at four to one.
    assert_usually(preset("drift"), |world| {
        measure(played(world, 200), "islet_snail.trait_sd") == 0.0
            && measure(world, "mainland_snail.trait_sd") > 5.5
    });
}

#[test]
fn greed_rises_and_then_levels_off_far_below_its_limit() {
    assert_usually(preset("prudent"), |world| {
        let early = measure(played(world, 400), "ladybird.trait");
        let late = measure(played(world, 400), "ladybird.trait");
        early > 4.0 && (4.0..7.5).contains(&late) && !world.has_stopped()
    });
    assert_usually(preset("prudent").set("ladybird.trait_start", 15), |world| {
        played(world, 200).has_stopped()
    });
}

#[test]
fn both_sides_of_an_arms_race_grow_fast_and_one_that_cannot_is_left_behind() {
    assert_usually(preset("arms-race"), |world| {
        played(world, 500).counts().iter().all(|&count| count > 250)
            && ["herring.trait", "seal.trait"].iter().all(|name| measure(world, name) > 10.0)
    });
    assert_usually(preset("arms-race").set("seal.trait_change", 0), |world| {
        played(world, 500).counts()[1] < 120
    });
}
