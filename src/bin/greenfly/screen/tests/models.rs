//! The screen with other models than the classic game.

use super::*;

const HEDGEROW: &str = r##"
title = "A hedgerow in high summer, with everything in it"
keep_going = true
plants = { name = "Clover", regrow = 12 }
species = [
  { name = "Rabbit", count = "20%", eats = ["Clover"], starve = 6, breed = 6 },
  { name = "Eastern long-tailed field mouse", count = 40, eats = ["Clover"], starve = 6, breed = 6 },
  { name = "Fox", plural = "Foxes", count = 3, eats = ["Rabbit"], starve = 12, breed = 25 },
  { name = "Tawny owl", colour = "#000000", count = 1, breed = 30 },
]"##;

pub fn hedgerow() -> Model {
    Model::from_toml(HEDGEROW).unwrap()
}

pub fn nine_series() -> Model {
    let names = ["Fish", "Shark", "Aphid", "Ladybird", "Hare", "Wolf", "Newt", "Цапля"];
    let species = |name| format!("[[species]]\nname = '{name}'\ncount = 10\nbreed = 9\n");
    let text =
        "plants = { name = 'Algae', regrow = 3 }\n".to_owned() + &names.map(species).concat();
    Model::from_toml(&text).unwrap()
}

fn at_80x24(model: Model) -> Player {
    Player::of(Some(model), (80, 24), Theme::TrueColour)
}

/// The rows of the population chart that have some of a line in this colour.
fn chart_rows(player: &Player, colour: Rgb) -> usize {
    let is_line = |cell: &Cell| {
        cell.fg == Theme::TrueColour.colour(colour) && ("⠁"..="⣿").contains(&cell.symbol())
    };
    let rows = player.terminal.backend().buffer().content.chunks(80);
    rows.filter(|row| row.iter().any(is_line)).count()
}

#[test]
fn five_series_each_have_a_count_and_two_rows_of_chart() {
    let mut player = at_80x24(hedgerow());
    let screen = player.press("g60\r");
    for series in &player.scene().legend.series {
        assert!(screen.contains(&format!("{} {}", series.letter, &series.plural[..5])), "{screen}");
        assert_eq!(chart_rows(&player, series.colour), 2, "{}\n{screen}", series.name);
    }
    assert!(player.scene().legend.series[3].colour.distance(SOIL) > 10_000, "black is lightened");
}

#[test]
fn nine_series_all_show_and_so_do_all_the_editors_keys() {
    let mut player = at_80x24(nine_series());
    let screen = player.press("g20\re");
    for series in &player.scene().legend.series {
        assert!(screen.contains(&format!("{} {}", series.letter, &*series.plural)), "{screen}");
        assert_eq!(chart_rows(&player, series.colour), 1);
    }
    assert!(screen.contains("fsalhwnц creature  , ; plant  # rock  . remove"), "{screen}");
    assert!(player.press("?").contains("Put the cursor away"));
}

#[test]
fn a_species_letter_places_it_only_while_the_cursor_is_up() {
    let mut player = at_80x24(hedgerow());
    assert!(player.press("e#t").contains("Cell 10,10: a tawny owl"));
    assert!(player.press("e").contains("Cell 10,10: an eastern"));
    assert!(player.press("\x1bt").contains("Rules from this turn on"));
}

#[test]
fn every_creature_of_a_species_is_the_same_mark_apart_from_its_neighbours() {
    let mut model = Model::garden();
    model.set("ladybird.count", "0").unwrap();
    model.set("greenfly.count", "100%").unwrap();
    for (size, side) in [((120, 35), 3), ((160, 45), 4), ((200, 55), 5)] {
        let player = Player::of(Some(model.clone()), size, Theme::TrueColour);
        let Page::World(page) = &player.screen.page else { panic!("there is no world") };
        let grid = layout::WorldLayout::new(player.screen.area, page.viewport.window()).grid;
        let is_inked = |x: u16, y: u16| {
            let cell = &player.terminal.backend().buffer()[(grid.x + x / 2, grid.y + y / 2)];
            let quarters =
                " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟".chars().position(|block| block.to_string() == cell.symbol());
            let is_full = cell.bg != Theme::TrueColour.colour(SOIL);
            is_full || quarters.unwrap() >> (x % 2 + 2 * (y % 2)) & 1 == 1
        };
        for (x, y) in (0..40 * side).flat_map(|x| (0..20 * side).map(move |y| (x, y))) {
            let (across, down) = (x % (2 * side), y % side);
            assert_eq!(is_inked(x, y), is_inked(across, down), "{size:?}");
            assert!(!is_inked(x, y) || (down > 0 && across + 1 < 2 * side));
        }
        assert!(is_inked(side - 1, 2));
    }
}

#[test]
fn a_lessons_caption_goes_when_its_rules_change() {
    let mut lesson = Model::preset("boom-and-crash").unwrap();
    let mut player = at_80x24(lesson.clone());
    assert!(player.press("g3\r").contains("Watch:"));
    assert!(!player.press("t\r\r1\r").contains("Watch:"));
    assert!(player.press("←").contains("Watch:"), "it holds for the turns before the change");
    lesson.set("ladybird.starve", "1").unwrap();
    assert!(!at_80x24(lesson).text().contains("Watch:"));
}
