//! The seven chances of a creature: what each decides, and whose habitat and level count.

use super::pictures::*;

/// A world in which one chance, of species `A`, decides between two ends.
struct Trial {
    key: &'static str,
    map: &'static str,
    species: [&'static str; 2],
    /// It has a hedge only where `A` stands when the chance is drawn.
    land: &'static str,
    /// The picture if the chance does not happen, and if it does.
    ends: [&'static str; 2],
}

const fn trial(
    key: &'static str,
    map: &'static str,
    species: [&'static str; 2],
    land: &'static str,
    ends: [&'static str; 2],
) -> Trial {
    Trial { key, map, species, land, ends }
}

const TRIALS: [Trial; 8] = [
    trial("move_chance", "BA.", [ROAMS, STAYS], "oho", ["BA.", "B.A"]),
    trial("catch_chance", "BA.", ["move = 'roam';eats = ['B']", STAYS], "oho", ["BA.", "A.."]),
    trial("escape_chance", "AB", [STAYS, HUNTS], "ho", ["B.", "AB"]),
    trial("infect_chance", "B.A", ["move = 'roam';infects = ['B']", STAYS], "oho", ["BA.", "AA."]),
    trial("become_chance", "BA.", ["move = 'roam';becomes = 'B'", STAYS], "ooh", ["B.A", "B.B"]),
    trial("death_chance", "BA.", [ROAMS, STAYS], "ooh", ["B.A", "B.."]),
    trial("breed_chance", "BA.", ["move = 'roam';breed = 1", STAYS], "ooh", ["B.A", "BAA"]),
    trial(
        "breed_chance",
        "BA.",
        ["move = 'roam';breed = 1;birth = 'behind'", STAYS],
        "ooh",
        ["B.A", "BAA"],
    ),
];

impl Trial {
    /// Adds `keys` to the two species, and checks the chance in both orders.
    #[track_caller]
    fn expect(&self, top: &str, keys: [&str; 2], chance: f64) {
        let [first, second] =
            [0, 1].map(|index| format!("{};{}", self.species[index], keys[index]));
        for order in BOTH_ORDERS {
            let model = mapped(self.map, &format!("{order};{top}"), &[&first, &second]);
            expect_shares(&model, &[(self.ends[0], 1.0 - chance), (self.ends[1], chance)]);
        }
    }
}

#[test]
fn each_happens_as_often_as_it_says() {
    for trial in TRIALS {
        trial.expect("", [&format!("{} = 0.3", trial.key), ""], 0.3);
    }
}

#[test]
fn the_habitat_that_counts_is_where_its_owner_stands() {
    for trial in TRIALS {
        let (usual, local) = (format!("{} = 0.2", trial.key), format!("A.{} = 0.9", trial.key));
        let elsewhere: String =
            trial.land.chars().map(|letter| if letter == 'h' { 'o' } else { 'h' }).collect();
        trial.expect(&hedged(trial.land, &local), [&usual, ""], 0.9);
        trial.expect(&hedged(&elsewhere, &local), [&usual, ""], 0.2);
    }
}

#[test]
fn the_level_that_counts_is_its_owners() {
    let at = |level: u8| format!("trait = 'T';trait_start = {level}");
    for trial in TRIALS {
        for (level, chance) in [(0, 0.0), (5, 1.0 / 3.0), (15, 1.0)] {
            let owner = format!("{};{} = [0, 1]", at(level), trial.key);
            trial.expect("", [&owner, &at(15 - level)], chance);
        }
        let local = hedged(trial.land, &format!("A.{} = [0, 0.9, 0.3]", trial.key));
        trial.expect(&local, [&at(3), &at(15)], 0.36);
        trial.expect(&local, [&at(10), &at(0)], 0.7);
    }
}

#[test]
fn a_hunter_hunts_whatever_its_move_chance() {
    expect(&mapped("AB.", "", &[STAYS, "eats = ['A'];move_chance = 0"]), &["B..", "B.."]);
}

#[test]
fn a_hunter_whose_prey_escapes_stays_hungry_where_it_is() {
    for order in BOTH_ORDERS {
        let hunter = "move = 'roam';eats = ['A'];catch_chance = 0.5";
        let model = mapped("AB.", order, &["move = 'stay';escape_chance = 0.3", hunter]);
        expect_shares(&model, &[("B..", 0.35), ("AB.", 0.65)]);
        let (safe, hunter) = ("move = 'stay';escape_chance = 1", "eats = ['A', 'B'];starve = 1");
        let model = mapped("ACB", order, &[safe, STAYS, hunter]);
        expect_shares(&model, &[("A.B", 0.5), ("A.C", 0.5)]);
    }
}

#[test]
fn plants_have_the_chances_of_their_own_cell() {
    let play = |usual: &str, local: &str, end: &str| {
        let top = format!("{};[plants];name = 'P';regrow = 1;{usual}", hedged("oho", local));
        expect(&mapped("..A", &top, &[STAYS]), &[end]);
    };
    play("cover = 0;regrow_chance = 0", "plants.cover = 1", ".\"A");
    play("cover = 0", "plants.regrow_chance = 0", "\".A");
}
