//! Habitats, infection, traits, marks and measures on the screen.

use super::*;
use greenfly::model::{PRESETS, Preset};
use greenfly::plot::grid_image::{Legend, MARK};

const WOODLAND: &str = r#"
title = "Woodland"
ages = "mixed"
land = "ps"
keep_going = true
habitats = [
  { name = "Pale bark", closed_to = [] },
  { name = "Sooty bark", moth.escape_chance = [0, 0.7] },
]

[[species]]
name = "Moth"
count = "30%"
breed = 6
escape_chance = [0.7, 0]
trait = "Darkness"
trait_start = "0..9"
trait_change = 0.2

[[species]]
name = "Bird"
count = "4%"
eats = ["Moth"]
starve = 6
breed = 10
"#;

const EPIDEMIC: &str = r#"
size = "10x10"
species = [
  { name = "Healthy", plural = "Healthy", count = 60, optional = true },
  { name = "Sick", plural = "Sick", count = 5, infects = ["Healthy"], infect_chance = 0.2, becomes = "Immune", after = 8 },
  { name = "Immune", plural = "Immune", count = 0, move = "stay" },
]"#;

pub fn woodland() -> Model {
    Model::from_toml(WOODLAND).unwrap()
}

pub fn epidemic() -> Model {
    Model::from_toml(EPIDEMIC).unwrap()
}

fn with(mut model: Model, settings: &[(&str, &str)]) -> Model {
    settings.iter().for_each(|(name, value)| model.set(name, value).unwrap());
    model
}

fn plain(model: Model) -> Player {
    Player::of(Some(model), (80, 24), Theme::Plain)
}

#[test]
fn habitats_levels_and_marks_without_colour() {
    insta::assert_snapshot!(plain(woodland()).press("g30\ramark moths 8\r"));
}

#[test]
fn two_traits() {
    let model = with(woodland(), &[("bird.trait", "Eyesight"), ("bird.catch_chance", "[0.5, 1]")]);
    insta::assert_snapshot!(plain(model).press("g30\r"));
}

#[test]
fn seasons_and_a_measure() {
    let mut model = with(Model::garden(), &[("measure", "greenfly.clumping")]);
    let seasons = "20..:40 set greenfly.breed 6 as Winter; 40..:40 set greenfly.breed 3 as Summer";
    Model::garden().parse_events(seasons, &mut model.events).unwrap();
    insta::assert_snapshot!(plain(model).press("g70\r"));
}

#[test]
fn a_long_name_is_cut_short_and_its_value_is_not() {
    let settings = [("moth.trait", "Darkness of the front wings"), ("moth.trait_start", "12")];
    let screen = plain(with(woodland(), &settings)).text();
    assert!(screen.contains("…: 12.00"), "{screen}");
}

#[test]
fn rules_with_habitats() {
    insta::assert_snapshot!(plain(woodland()).press("t"));
}

#[test]
fn a_rule_far_down_the_form_is_changed_with_one_enter() {
    let mut player = plain(woodland());
    assert!(player.press("t↓↓↓↓↓0.9\r").contains("World 2"));
    assert_eq!(player.scene().model.get("sooty_bark.moth.escape_chance").unwrap(), "0.9");
    let mut player = plain(epidemic());
    let form = player.press("t");
    assert!(form.contains("Sick infect chance") && !form.contains("catch chance"), "{form}");
    assert!(player.press("0.5\r\r").contains("World 2"));
}

#[test]
fn a_habitat_is_painted_and_keeps_out_those_to_whom_it_is_closed() {
    let mut player = plain(with(woodland(), &[("pale_bark.closed_to", "Bird")]));
    assert!(player.press("e.b").contains("Cell 10,10 in Sooty bark: a bird; breeds in"));
    assert!(player.press("1").contains("Cell 10,10 in Pale bark: empty"));
    assert!(player.press("b").contains("Pale bark is closed to birds"));
    assert!(player.press("m").contains("in Pale bark: a moth of darkness "));
    assert!(player.press("\x1b→→g0\re").contains("in Pale bark: a moth of darkness "));
}

#[test]
fn each_action_says_what_it_did() {
    let settings = [("moth.count", "0"), ("bird.count", "100%"), ("pale_bark.closed_to", "Bird")];
    let model = woodland();
    let values =
        settings.map(|(name, value)| (model.find_setting(name).unwrap(), value.to_owned()));
    let mut player = plain(model.with_values(&values).unwrap());
    for (action, message) in [
        ("mark birds 25%", "Marked 50 birds;"),
        ("mark birds 500", "Marked 150 birds;"),
        (
            "convert sooty bark pale bark 10%",
            "Turned 20 cells of Sooty bark into Pale bark, which culled 20 birds;",
        ),
        ("release moths 5 in sooty bark", "Released none in Sooty bark;"),
        ("release moths 9 in 2x2 at 0 0", "Released 4 moths in 2x2 at 0 0;"),
        ("set moth.breed 4", "Set moth breeding time to 4;"),
        ("set moth.breed 4", "It already has that value."),
    ] {
        let screen = player.press(&format!("a{action}\r"));
        assert!(screen.contains(message), "{screen}");
    }
    assert!(player.text().contains("* 180 marked"));
}

#[test]
fn a_mark_shows_at_every_size_of_cell() {
    for size in [(60, 14), (80, 24), (120, 35), (200, 55)] {
        let mut player = Player::of(Some(Model::garden()), size, Theme::TrueColour);
        player.press("amark ladybirds 3\r");
        let Page::World(page) = &player.screen.page else { panic!("there is no world") };
        let grid = layout::WorldLayout::new(player.screen.area, page.viewport.window()).grid;
        let (buffer, mark) = (player.terminal.backend().buffer(), Theme::TrueColour.colour(MARK));
        let colours = grid.positions().flat_map(|at| [buffer[at].fg, buffer[at].bg]);
        assert_eq!(colours.filter(|&colour| colour == mark).count(), 3, "{size:?}");
    }
}

#[test]
fn going_back_shows_the_same_histogram() {
    let mut player = plain(woodland());
    player.press("g10\r");
    let (now, at_start) = (player.scene().traits[0].now, player.scene().traits[0].at_start);
    player.press("g40\rg10\r");
    assert_eq!((player.scene().traits[0].now, at_start.iter().sum::<u32>()), (now, 120));
    player.press("wf\r");
    assert_eq!((player.scene().world, player.scene().traits[0].at_start), (2, at_start));
}

#[test]
fn a_stage_that_is_yet_to_come_has_not_died_out() {
    let mut player = plain(epidemic());
    let screen = player.press("p");
    let Page::World(page) = &player.screen.page else { panic!("there is no world") };
    assert!(page.forecast().unwrap().odds[2].now.starts_with("0%"), "{screen}");
    assert!(!screen.contains("died out"), "{screen}");
}

#[test]
fn every_creature_is_lighter_than_every_habitat_and_no_two_habitats_look_alike() {
    let luma = |Rgb(red, green, blue): Rgb| {
        (30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue)) / 100
    };
    let colours = [
        ("pale_bark.colour", "#ffffff"),
        ("sooty_bark.colour", "#000000"),
        ("moth.colour", "#ffffff"),
        ("moth.trait_colour", "#000000"),
        ("bird.colour", "#000040"),
    ];
    let eight: String =
        ('a'..='h').map(|name| format!("[[habitats]]\nname = '{name}'\n")).collect();
    let eight = Model::from_toml(&format!("{EPIDEMIC}\n{eight}")).unwrap();
    for model in [woodland(), with(woodland(), &colours), eight] {
        for (legend, theme) in [
            (Legend::of(&model), Theme::TrueColour),
            (Legend::for_256_colours(&model), Theme::Indexed),
        ] {
            let grounds: Vec<Rgb> = legend.grounds.iter().map(|ground| ground.bare).collect();
            let shown: std::collections::HashSet<_> =
                grounds.iter().map(|&ground| theme.colour(ground)).collect();
            assert_eq!(shown.len(), model.habitats.len());
            let shades = (0..2)
                .flat_map(|species| [0.0, 7.0, 15.0].map(|level| legend.shade(species, level)));
            assert!(
                shades.map(luma).min() > grounds.into_iter().map(|ground| luma(ground) + 40).max()
            );
        }
    }
}

#[test]
fn every_one_of_the_more_worlds_can_be_read_and_starts_without_a_warning() {
    let others = PRESETS
        .iter()
        .filter(|preset| *preset != Preset::GARDEN && !Preset::LESSONS.contains(preset));
    for (index, preset) in others.enumerate() {
        let (mut player, model) = (Player::usual(None), preset.model());
        let list = player.press(&format!("8{}", "↓".repeat(index)));
        let words =
            list.split(|c: char| c.is_whitespace() || c == '│').filter(|word| !word.is_empty());
        let list = words.collect::<Vec<_>>().join(" ");
        assert!(
            list.contains(&format!("▸ {}", model.title)) && list.contains(&model.about),
            "{list}"
        );
        assert!(!player.press("\r").contains("Note:"), "{}", preset.name);
    }
    assert!(
        plain(with(Model::preset("resistance").unwrap(), &[("edges", "wrap")]))
            .text()
            .contains("Note:")
    );
}
