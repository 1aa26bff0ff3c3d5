//! The grid: drawings in large cells, letters in small ones, and half blocks for the smallest.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Block;

use super::marks::{Mark, has_drawings};
use crate::screen::layout::WorldLayout;
use crate::screen::scene::Scene;
use crate::screen::state::WorldPage;
use crate::screen::widgets::shortened;
use greenfly::grid::Position;
use greenfly::model::{LEVELS, MAX_HABITATS, Model, Occupant};
use greenfly::plot::Rgb;
use greenfly::plot::grid_image::{GridImage, MARK, Patch, ROCK, SOIL};
use greenfly::terminal::theme::{GRID, Theme};
use greenfly::terminal::widgets::{panel, recording_title};

const CURSOR: Rgb = Rgb(255, 255, 255);
/// Without colours, the ground of each habitat has one of these. No species' letter can be one.
pub const TEXTURES: [char; MAX_HABITATS] = ['·', '░', '≈', ':', '▒', '=', '+', '-'];
/// It is beside a marked creature.
pub const TAG: char = '*';
/// The width of " ● recording ", and of the corners and spaces round the title.
const BESIDE_TITLE: u16 = 18;

/// The marks for one size of cell.
struct Marks {
    creatures: Vec<Mark>,
    tile: Mark,
    dot: Mark,
}

pub fn draw(
    frame: &mut Frame,
    layout: &WorldLayout,
    page: &WorldPage,
    scene: &Scene,
    image: &GridImage,
    theme: Theme,
) {
    frame.render_widget(border(layout, page, scene, image, theme), layout.grid_panel);
    let side = image.window.scale.pixels;
    let marks = has_drawings(image, theme).then(|| Marks {
        creatures: image
            .legend
            .drawings
            .iter()
            .map(|drawing| Mark::creature(drawing, side))
            .collect(),
        tile: Mark::tile(side),
        dot: Mark::dot(side),
    });
    for at in layout.grid.positions() {
        let Some(pixel) = layout.pixel_at(at.into()) else { continue };
        let is_cursor =
            page.editor.is_some_and(|editor| image.window.cell_at(pixel) == Some(editor.cursor));
        let (symbol, style) = match (&marks, theme) {
            (Some(marks), _) => drawn(image, marks, pixel, is_cursor, theme),
            (None, Theme::Plain) => plain(image, pixel, is_cursor),
            (None, _) => coloured(image, pixel, is_cursor, theme),
        };
        let is_tag = !is_cursor && has_tag(image, pixel);
        let (symbol, style) = if is_tag { (TAG, tag_style(theme)) } else { (symbol, style) };
        frame.buffer_mut()[at].set_char(symbol).set_style(style);
    }
}

fn border(
    layout: &WorldLayout,
    page: &WorldPage,
    scene: &Scene,
    image: &GridImage,
    theme: Theme,
) -> Block<'static> {
    let mut title = format!("World {}: {}", scene.world, scene.model.size);
    let taken = if scene.is_recording { BESIDE_TITLE } else { 4 };
    let room = usize::from(layout.grid_panel.width.saturating_sub(taken));
    if let Some(name) = scene.model.title_and_about()[0].filter(|_| room > title.len() + 5) {
        title = shortened(&format!("{title}, {name}"), room);
    }
    let mut block = panel(&title, theme);
    if scene.is_recording {
        block = block.title(recording_title(theme));
    }
    let (mut remarks, window) = (Vec::new(), image.window);
    let side = window.scale.cells;
    if theme == Theme::Plain && window.scale.pixels == 1 {
        remarks.push(format!("{side}x{} cells a letter", 2 * side));
    } else if side > 1 {
        remarks.push(format!("{side}x{side} cells a dot"));
    }
    if page.viewport.is_zoomed() {
        remarks.push(format!("from {},{}", window.corner.x, window.corner.y));
    }
    if !remarks.is_empty() {
        block = block.title_bottom(Line::from(format!(" {} ", remarks.join(", "))).right_aligned());
    }
    block
}

fn patch_at(image: &GridImage, pixel: Position) -> Patch {
    image.patch_at(pixel).copied().unwrap_or_default()
}

fn below(pixel: Position) -> Position {
    Position::new(pixel.x, pixel.y + 1)
}

pub fn tag_style(theme: Theme) -> Style {
    theme.species(SOIL).bg(theme.colour(MARK))
}

/// Whether a character is the top right one of a marked creature's cell.
fn has_tag(image: &GridImage, upper: Position) -> bool {
    let side = image.window.scale.pixels;
    side > 1
        && upper.x % side == side - 1
        && upper.y % side < 2
        && patch_at(image, upper).is_marked()
}

fn bare_ground(image: &GridImage, pixel: Position) -> Rgb {
    image.legend.grounds[patch_at(image, pixel).habitat()].bare
}

/// The colour of the dot in an empty cell.
fn dot_on(ground: Rgb) -> Rgb {
    if ground == SOIL { GRID } else { ground.towards(CURSOR, 0.2) }
}

fn letter(image: &GridImage, patch: &Patch) -> char {
    match image.legend.occupant(patch) {
        Occupant::Empty if patch.has_plants() => Model::PLANT_LETTER,
        Occupant::Empty => '·',
        Occupant::Rock => '#',
        Occupant::Creature(species) => image.legend.series[usize::from(species)].letter,
    }
}

fn drawn(
    image: &GridImage,
    marks: &Marks,
    upper: Position,
    is_cursor: bool,
    theme: Theme,
) -> (char, Style) {
    let (patch, ground) = (patch_at(image, upper), bare_ground(image, upper));
    let (mark, colour) = match image.legend.occupant(&patch) {
        Occupant::Creature(species) => {
            (&marks.creatures[usize::from(species)], image.legend.colour(&patch))
        }
        Occupant::Rock => (&marks.tile, ROCK),
        Occupant::Empty if theme == Theme::Plain && !is_cursor => {
            return plain(image, upper, false);
        }
        Occupant::Empty if patch.has_plants() => (&marks.tile, image.legend.ground(&patch)),
        Occupant::Empty if !is_cursor => {
            return (
                marks.dot.round_character(upper),
                theme.ink(dot_on(ground)).bg(theme.colour(ground)),
            );
        }
        Occupant::Empty => (&marks.dot, GRID),
    };
    let (symbol, colour) = match (is_cursor, image.legend.occupant(&patch)) {
        (false, _) => (mark.character(upper), colour),
        // The smallest marks would leave too little of the tile to see.
        (true, Occupant::Creature(_))
            if image.window.scale.pixels <= 5 && theme != Theme::Plain =>
        {
            (mark.character(upper), CURSOR)
        }
        (true, Occupant::Creature(_)) => (mark.inverted().character(upper), CURSOR),
        (true, _) => (marks.dot.inverted().character(upper), CURSOR),
    };
    match symbol {
        // A space fills its whole line, where a block can leave a seam.
        '█' if theme != Theme::Plain => (' ', Style::new().bg(theme.colour(colour))),
        ' ' if theme == Theme::Plain => (background(&patch), Style::new()),
        _ => (symbol, theme.ink(colour).bg(theme.colour(ground))),
    }
}

/// Draws cells of one or two pixels.
fn coloured(image: &GridImage, upper: Position, is_cursor: bool, theme: Theme) -> (char, Style) {
    let (legend, patch) = (&image.legend, patch_at(image, upper));
    let paint = |ink: Rgb, paper: Rgb| theme.ink(ink).bg(theme.colour(paper));
    if image.window.scale.pixels == 1 {
        let top = if is_cursor { CURSOR } else { legend.dot_colour(&patch) };
        return match image.patch_at(below(upper)) {
            Some(lower) => ('▀', paint(top, legend.dot_colour(lower))),
            None => ('▀', theme.ink(top)),
        };
    }
    let is_first = upper.x.is_multiple_of(2);
    let style = match legend.occupant(&patch) {
        _ if is_cursor => paint(SOIL, CURSOR).bold(),
        Occupant::Empty if patch.has_plants() => {
            paint(legend.ground(&patch).towards(CURSOR, 0.12), legend.ground(&patch))
        }
        Occupant::Empty => paint(dot_on(legend.ground(&patch)), legend.ground(&patch)),
        Occupant::Rock => paint(SOIL, ROCK),
        // A letter's strokes are too thin to show a shade, so they are cut out of a block of it.
        Occupant::Creature(species)
            if is_first && legend.trait_colours[usize::from(species)].is_some() =>
        {
            paint(SOIL, legend.colour(&patch)).bold()
        }
        Occupant::Creature(_) => paint(legend.colour(&patch), legend.ground(&patch)).bold(),
    };
    (if is_first { letter(image, &patch) } else { ' ' }, style)
}

/// What fills the rest of a cell without colours. The first habitat is left blank.
fn background(patch: &Patch) -> char {
    if patch.habitat() == 0 { ' ' } else { TEXTURES[patch.habitat()] }
}

/// Without colours, the upper half of a trait's levels are capital letters.
fn plain_letter(image: &GridImage, patch: &Patch) -> char {
    let letter = letter(image, patch);
    match image.legend.occupant(patch) {
        Occupant::Empty if !patch.has_plants() => TEXTURES[patch.habitat()],
        Occupant::Creature(_) if image.window.scale.pixels == 1 && patch.is_marked() => TAG,
        Occupant::Creature(species)
            if image.legend.trait_colours[usize::from(species)].is_some() =>
        {
            let is_high = patch.level(species.into()) > (LEVELS - 1) as f32 / 2.0;
            cased(letter, is_high)
        }
        _ => letter,
    }
}

pub fn cased(letter: char, is_upper: bool) -> char {
    if is_upper { letter.to_uppercase().next() } else { letter.to_lowercase().next() }
        .unwrap_or(letter)
}

fn plain(image: &GridImage, upper: Position, is_cursor: bool) -> (char, Style) {
    let (mut patch, side) = (patch_at(image, upper), image.window.scale.pixels);
    if side == 1 {
        patch = patch.merged(patch_at(image, below(upper)));
    }
    let (occupant, x, y) = (image.legend.occupant(&patch), upper.x % side, upper.y % side);
    let is_shown = match occupant {
        Occupant::Rock => true,
        Occupant::Creature(_) if side > 2 => x + 1 < side && y > 0,
        _ => x == (side - 1) / 2 && y == side / 4 * 2,
    };
    let symbol = if is_shown { plain_letter(image, &patch) } else { background(&patch) };
    match occupant {
        _ if is_cursor => (symbol, Style::new().reversed().underlined()),
        Occupant::Creature(species) if is_shown && image.legend.is_top_predator(species.into()) => {
            (symbol, Style::new().bold().reversed())
        }
        _ => (symbol, Style::new()),
    }
}
