use super::*;

const FOXES: &str = r#"size = "9x9"
[plants]
name = "Grass"
regrow = 5
[[species]]
name = "Rabbit"
count = 9
eats = ["grass"]
breed = 3
[[species]]
name = "Arctic fox"
plural = "Arctic foxes"
count = "5%"
eats = ["Rabbits"]
starve = 9
meal = 4
breed = 7
"#;

fn foxes() -> Model {
    Model::from_toml(FOXES).unwrap()
}

#[test]
fn every_preset_is_read_and_written_back() {
    for preset in PRESETS {
        let model = preset.model();
        assert_eq!(Model::from_toml(&model.to_toml()), Ok(model.clone()), "{}", preset.name);
        assert!(model.about.chars().count() <= 55, "{} must fit the start screen", preset.name);
        if let Some(map) = &model.map {
            assert_eq!(**map, preset::patches(model.size));
        }
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let with_map = format!("map = \"\"\"\n  r..\n  .#A\n  \"\"\"\n{}", FOXES.replace("9x9", "3x2"));
    let model = Model::from_toml(&with_map).unwrap();
    assert_eq!((model.drawn(0), model.drawn(1), model.scattered()), (1, 1, vec![0, 0]));
    for text in [
        format!("\u{feff}{}", with_map.replace('\n', "\r\n")),
        with_map.replace("breed = 3", "Breed = 3.0 # soon").replace("[\"grass\"]", "'GRASS'"),
        with_map.replace("size = \"3x2\"", ""),
    ] {
        assert_eq!(Model::from_toml(&text), Ok(model.clone()), "{text}");
    }
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_a_way_out() {
    for (old, new, expected) in [
        (
            "breed = 3",
            "bread = 3",
            "line 9: 'bread' is not a setting of a species; did you mean breed?",
        ),
        ("count = 9", "", "line 5: count: Rabbit needs this key"),
        ("breed = 3", "breed = 256", "line 9: breed: must be a whole number from 1 to 255"),
        ("breed = 3", "breed = 3\nedges = 'wrap'", "line 10: 'edges' belongs at the top"),
        (
            "breed = 3",
            "breed = 3\nletter = 'A'\ncolour = 'red'",
            "line 11: colour: must be #rrggbb",
        ),
        ("breed = 3", "breed = 3\ncatch_chance = 1", "line 10: catch_chance: it has no effect"),
        ("breed = 3", "breed = 3\ndeath_chance = 5", "line 10: death_chance: must be from 0 to 1"),
        (
            "breed = 3",
            "breed = 3\nmutates_to = 'arctic-fox'",
            "line 10: mutates_to: it has no effect without mutation_chance",
        ),
        ("starve = 9", "", "line 16: meal: it has no effect without starve"),
        (
            "[\"Rabbits\"]",
            "[\"Rabit\"]",
            "line 14: eats: 'Rabit' is not in this model; did you mean Rabbit?",
        ),
        ("[\"Rabbits\"]", "[\"Arctic fox\"]", "line 14: eats: a species cannot eat its own kind"),
        ("\"Arctic foxes\"", "\"rabbits\"", "line 12: plural: the name 'rabbits' is used twice"),
        ("\"5%\"", "5%", "line 13: this is not TOML"),
        ("\"5%\"", "“5%”", "straight quotes"),
        ("count = 9", "count = 90", "line 7: count: 95 creatures do not fit in 81 free cells"),
        (
            "size = \"9x9\"",
            "size = '9x2'\nedges = 'wrap'",
            "line 2: edges: a grid that wraps must be at least 3x3",
        ),
        (
            "size = \"9x9\"",
            "order = ['Rabbit']",
            "line 1: order: must list every species; add Arctic fox",
        ),
        (
            "size = \"9x9\"",
            "map = \"\"\"\n..\n.z\"\"\"",
            "line 3: map: column 2: 'z' is not a cell; use r (rabbit), a (arctic fox)",
        ),
        (
            "size = \"9x9\"",
            "events = [\n'5 cull all 1',\n'9 set rabbit.breed 0']",
            "line 3: the event '9 set rabbit.breed 0'",
        ),
        ("[\"grass\"]", "[\"grass\"", "line 8: the [ on this line has no ]"),
        ("size = \"9x9\"", "events = ['5 cull all 1',\n\n'6 cull all 1'", "line 1: the [ on"),
        ("breed = 7\n", "breed = 7\norder = ['a'", "line 18: the [ on this line has no ]"),
        ("size = \"9x9\"", "events = [\n'5 cull all 1'\n'6 cull all 1']", "line 3: this is not"),
        ("breed = 3", "breed = 3\ndeath_chance = .5", "line 10: a number needs a digit before"),
        ("\"5%\"", "\"101%\"", "line 13: count: must be from 0% to 100%"),
        ("[plants]", "[plant]", "line 2: 'plant' is not a key of a model; did you mean plants?"),
    ] {
        let fault = Model::from_toml(&FOXES.replace(old, new)).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}");
    }
    let nine: String =
        (0..9).map(|n| format!("[[species]]\nname = 's{n}'\ncount = 1\nbreed = 1\n")).collect();
    assert_eq!(Model::from_toml(&nine).unwrap_err().line(), Some(33));
    assert!(Model::from_toml(&format!("a = {}", "[".repeat(100_000))).is_err());
}

const MOTHS: &str = r#"size = "9x9"
[[habitats]]
name = "Wood"
[[habitats]]
name = "Hedge"
cover = "20%"
patch = 3
closed_to = ["Wasp"]
moth.death_chance = 0.1
[[species]]
name = "Moth"
count = 9
breed = 3
trait = "Darkness"
[[species]]
name = "Wasp"
count = 5
infects = ["Moth"]
becomes = "Moth"
after = 4
"#;

#[test]
#[rustfmt::skip]
fn so_does_a_mistake_with_habitats_infection_life_stages_or_traits() {
    assert!(Model::from_toml(MOTHS).is_ok());
    for (line, new, expected) in [
        (1, "order = 'togther'", "line 1: order: 'togther' is not in this model; use one of Moth, Wasp (or write together"),
        (1, "land = 'wh'", "line 6: cover: it has no effect without habitats that fall at random, and land fixes them; take this out"),
        (1, "land = 'wx'", "line 1: land: row 1, column 2: 'x' is not a habitat; use w (wood), h (hedge), and # (rock)"),
        (1, "land = 'wh/w'", "line 1: land: row 2 has a length of 1, and row 1 of 2; make them alike"),
        (2, "[[habitat]]", "line 2: 'habitat' is not a key of a model; did you mean habitats?"),
        (3, "name = 'Wood'\ncover = 0.5", "since the first is wherever the others are not; take this out"),
        (3, "name = 'Wood'\n[[habitats]]\nname = 'Pond'\ncover = '90%'", "line 9: cover: the covers add up to 110%; lower one"),
        (5, "", "line 4: this habitat has no name; add a line such as name ="),
        (5, "name = 'Moth'", "line 5: name: the name 'Moth' is used twice; choose another"),
        (6, "cover = 20", "line 6: cover: must be from 0 to 1, such as 0.25, or a share such as 25%"),
        (6, "cover = '97%'", "line 17: count: 5 wasps do not fit in the 2 free cells that are open to them; lower a count"),
        (7, "patch = 0", "line 7: patch: must be a whole number from 1 to 65,535"),
        (8, "closed_to = ['Wosp']", "line 8: closed_to: 'Wosp' is not in this model; did you mean Wasp?"),
        (9, "death_chance = 0.1", "line 9: say whose death_chance it is, as in rabbit.death_chance"),
        (9, "moht.death_chance = 0.1", "line 9: 'moht' is not in this model; did you mean Moth?"),
        (9, "'moth.death_chance' = 0.1", "line 9: 'moth.death_chance' is not a setting of a habitat; write it without quotes"),
        (9, "moth.breed = 2", "line 9: 'breed' is not a chance that can differ between habitats; use one of move_chance"),
        (9, "moth.catch_chance = 0.1", "line 9: catch_chance: it has no effect without a species in eats; add that, or take this out"),
        (9, "wasp.death_chance = [0, 1]", "line 9: death_chance: must be one chance from 0 to 1, such as 0.25; a list is for a species with a trait"),
        (9, "plants.cover = 0.1", "line 9: this model has no plants; add a [plants] table"),
        (13, "closed_to = ['Wasp']", "line 13: 'closed_to' belongs to a habitat; move it under a [[habitats]]"),
        (13, "birth = 'scattered'", "line 13: birth: 'scattered' is not a choice here; did you mean scatter?"),
        (13, "offspring = 'Wasp'", "line 13: offspring: it has no effect without breed; add that, or take this out"),
        (13, "offspring = 'Wosp'", "line 13: offspring: 'Wosp' is not in this model; did you mean Wasp?"),
        (13, "become_chance = 0.5", "line 13: become_chance: it has no effect without becomes; add that, or take this out"),
        (13, "move = 'stay'\nmove_chance = 0.5", "line 14: move_chance: it has no effect without move = wander or roam; add that, or take this out"),
        (13, "escape_chance = 0.5", "line 13: escape_chance: it has no effect without a species that eats it; add that, or take this out"),
        (13, "trait_start = 16", "line 13: trait_start: must be a level from 0 to 15, a rising range such as"),
        (13, "trait_start = '9..3'", "line 13: trait_start: must be a level from 0 to 15, a rising range such as"),
        (13, "trait_start = 0..15", "with quotes round words, sizes, ranges and shares"),
        (13, "trait_change = 2", "line 13: trait_change: must be from 0 to 1"),
        (13, "trait_colour = 'black'", "line 13: trait_colour: must be #rrggbb"),
        (13, "death_chance = [0, 2]", "line 13: death_chance: must be from 0 to 1"),
        (13, "death_chance = [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]", "line 13: death_chance: can list at most 16 chances"),
        (14, "trait = ['Size', 'Speed']", "line 14: trait: give one value, not a list"),
        (14, "trait_start = 3", "line 14: trait_start: it has no effect without trait; add that, or take this out"),
        (14, "trait_change = 0.1", "line 14: trait_change: it has no effect without trait; add that, or take this out"),
        (18, "infects = ['Moht']", "line 18: infects: 'Moht' is not in this model; did you mean Moth?"),
        (18, "infects = ['Wasp']", "line 18: infects: a species cannot infect its own kind; take it out"),
        (18, "infect_chance = 0.5", "line 18: infect_chance: it has no effect without infects; add that, or take this out"),
        (18, "infects_as = 'Moth'", "line 18: infects_as: it has no effect without infects; add that, or take this out"),
        (19, "becomes = 'Wasp'", "line 19: becomes: a species cannot become itself; name another"),
        (19, "becomes = 'Pupa'", "line 19: becomes: 'Pupa' is not in this model; use one of Moth, Wasp"),
        (19, "", "line 20: after: it has no effect without becomes; add that, or take this out"),
        (20, "after = 0", "line 20: after: must be a whole number from 1 to 255"),
    ] {
        let mut lines: Vec<&str> = MOTHS.lines().collect();
        lines[line - 1] = new;
        let fault = Model::from_toml(&lines.join("\n")).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn so_does_a_mistake_in_an_event_with_a_place() {
    for (action, expected) in [
        ("convert Wood Pond 5", "'Pond' is not a habitat; use one of Wood, Hedge"),
        ("convert Wood Wood 5", "a habitat cannot be turned into itself; name another"),
        ("convert Wood 5", "name two habitats and then a number or a share"),
        ("cull moth 5 in Hegde", "'Hegde' is not a habitat; did you mean Hedge?"),
        ("cull moth 5 in 5x5", "write a rectangle as its size and its top-left cell"),
        ("cull moth 5 in 5x5 at 5 0", "past the 9x9 grid, whose cells are counted from 0; move it"),
        ("mark moth", "name a species and then a number, as in 'mark moths 20'"),
        ("set hedge.cover 0.5", "is fixed when the world starts; use convert"),
        ("set moth.trait Size", "is fixed when the world starts; give it in the model file"),
    ] {
        let fault = Model::from_toml(&format!("\nevents = ['5 {action}']\n{MOTHS}")).unwrap_err();
        assert!(fault.line() == Some(2) && fault.to_string().contains(expected), "{fault}");
    }
}

#[test]
fn every_setting_takes_its_own_value_by_its_own_name() {
    let mut model = foxes();
    for id in model.settings() {
        model
            .set(&model.setting_name(id).to_uppercase().replace('_', "-"), &model.value(id))
            .unwrap();
    }
    assert_eq!(model, foxes());
}

#[test]
fn a_setting_that_loses_its_effect_goes_back_to_its_default() {
    let mut model = foxes();
    model.set("arctic foxes.starve", "none").unwrap();
    assert_eq!(model.get("arctic_fox.meal").unwrap(), "none");
    let fault = model.set("arctic_fox.meal", "2").unwrap_err().to_string();
    assert_eq!(fault, "arctic_fox.meal=2: it has no effect without starve; set that too");
}

#[test]
fn a_setting_that_an_event_gives_an_effect_is_kept_and_is_no_error() {
    let text = FOXES.replace("starve = 9", "");
    let mut model =
        Model::from_toml(&format!("events = '5 set arctic fox.starve 9'\n{text}")).unwrap();
    model.set("arctic_fox.breed_reserve", "3").unwrap();
    assert_eq!(Model::from_toml(&model.to_toml()).unwrap().get("arctic_fox.meal").unwrap(), "4");
    assert_eq!(model.in_effect().get("arctic_fox.meal").unwrap(), "none");
}

#[test]
fn an_event_silences_only_the_warning_that_it_answers() {
    let warnings = |events: &str| {
        let text = FOXES.replace("meal = 4", "breed_reserve = 10");
        Model::from_toml(&format!("events = '{events}'\n{text}")).unwrap().warnings()
    };
    let never =
        "arctic foxes never breed while arctic_fox.breed_reserve is above arctic_fox.starve";
    assert_eq!(warnings("5 set edges wrap"), [never]);
    assert_eq!(warnings("5 set arctic_fox.starve 12"), [""; 0]);
    assert_eq!(
        warnings("5 set rabbit.meal 2"),
        [never, "the event '5 set rabbit.meal 2' has no effect without starve"]
    );
}

#[test]
fn a_default_plural_is_spelt_rightly_and_keeps_its_released_column() {
    for (name, plural) in
        [("Lynx", "Lynxes"), ("Fly", "Flies"), ("Jay", "Jays"), ("Monarch", "Monarchs")]
    {
        let model = Model::from_toml(&FOXES.replace("Rabbit", name)).unwrap();
        let column = format!("{name}s").to_lowercase();
        assert_eq!((model.plural(0), &model.series()[0].column), (plural, &column));
        assert_eq!([plural, &column].map(|name| model.find_series(name)), [Ok(0), Ok(0)]);
    }
}

#[test]
fn a_tiled_map_equals_the_same_cells_stored_whole() {
    let tiled = preset::patches(crate::Size::new(21, 5));
    let whole = Map::new(tiled.size, tiled.codes().collect());
    assert_eq!((&tiled, tiled.count(Occupant::Rock)), (&whole, 8));
    assert_eq!(tiled.checksum(), crc32fast::hash(&whole.codes().collect::<Vec<_>>()));
}

#[test]
fn shares_are_exact() {
    let share = |text: &str| Amount::parse(text).unwrap();
    assert_eq!([400, 401].map(|cells| share("1.25%").rounded_up(cells)), [5, 6]);
    assert_eq!([14, 15].map(|count| share("10 %").rounded_to_nearest(count)), [1, 2]);
    assert_eq!(["100%", "0.50%", "0%"].map(|text| share(text).to_string()), ["100%", "0.5%", "0%"]);
    assert!(["101%", "%", "-1%", "1,5%", "0.5"].iter().all(|text| Amount::parse(text).is_err()));
    let mut model = foxes();
    model.set("rabbit.death_chance", "7%").unwrap();
    assert_eq!(model.get("rabbit.death_chance").unwrap(), "0.07");
}

#[test]
fn events_are_read_and_written_back() {
    let (model, mut events) = (foxes(), Vec::new());
    let text = "5 CULL all 90 %; 10..52:20  release Arctic-Fox 3;none; 7 set arctic foxes.eats Rabbit, grass; 0 cull plants 4; \
        50..:100 set plants.regrow 9 AS Cold as ice; 3.. cull rabbit 1 as 7";
    model.parse_events(text, &mut events).unwrap();
    assert_eq!(
        model.events_text(&events),
        "5 cull all 90%; 10..50:20 release arctic foxes 3; 7 set arctic_fox.eats Rabbit, grass; 0 cull grass 4; \
        50..:100 set plants.regrow 9 as Cold as ice; 3.. cull rabbits 1 as 7"
    );
    assert_eq!(events[1].within(11, 49).map(|event| event.when()), Some("30".to_owned()));
    for (text, expected) in [
        ("cull all 5", "start with a turn"),
        ("9..5 cull all 5", "rising range"),
        ("5 cull all 101% as Spray", "the amount must be from 0% to 100%"),
        ("5 set plants.regrow 0 as Winter", "plants.regrow=0: must be a whole number"),
        ("5 kull all 5", "did you mean cull?"),
        ("5 cull 90% of all", "name a species and then a number"),
        ("5 release grass 5", "a species is needed"),
        ("5 set size 5x5", "size is fixed"),
        ("5 set arctic fox.bread 5", "did you mean breed?"),
    ] {
        let fault = model.parse_events(text, &mut events).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn a_world_stops_unless_the_species_is_optional_or_still_to_come() {
    let mut model = foxes();
    assert!(model.stops_at(1, &[5, 0, 5]) && !model.stops_at(1, &[5, 5, 0]));
    foxes().parse_events("9 release arctic fox 1", &mut model.events).unwrap();
    assert!(!model.stops_at(8, &[5, 0, 5]) && model.stops_at(9, &[5, 0, 5]));
    model.set("rabbit.optional", "true").unwrap();
    model.set("arctic fox.optional", "true").unwrap();
    assert!(
        !model.stops_at(9, &[0, 1, 5])
            && !model.stops_at(8, &[0, 0, 5])
            && model.stops_at(9, &[0, 0, 5])
    );
}

#[test]
fn the_manual_has_every_key() {
    let manual = include_str!("../../docs/reference/model-keys.md");
    for model in PRESETS.iter().map(Preset::model) {
        assert!(model.settings().all(|id| manual.contains(&format!("`{}`", id.key))));
    }
}
