//! Performs what the user does to a world, and says what came of it.

use anyhow::Result;

use greenfly::game::Game;
use greenfly::model::{Action, Cells, Counts, Holding, Model, Place};
use greenfly::simulation::{Edit, WorldState};
use greenfly::text::{capitalise, listed, pluralise, with_commas};

/// Makes the edits that can be made, and says why if one cannot.
pub fn edit(game: &mut Game, edits: Vec<Edit>) -> Result<Option<String>> {
    let mut refusal = None;
    for edit in edits {
        if let (Edit::Cells(layer, cells), Some(timeline)) = (&edit, game.current()) {
            let fault =
                |&(at, value): &(_, _)| timeline.world().check_value(*layer, at, value).err();
            refusal = cells.iter().find_map(fault).or(refusal);
        }
        game.worlds.edit(edit)?;
    }
    Ok(refusal.map(|fault| capitalise(&fault) + "."))
}

/// Says how many the action changed, because that may be fewer than were asked for.
pub fn act(game: &mut Game, action: Action) -> Result<Option<String>> {
    let Some(world) = game.current().map(|timeline| timeline.world()) else { return Ok(None) };
    let (counts, cells, edit) =
        (world.counts(), changed_cells(world, &action), Edit::Act(action.clone()));
    if !world.would_change(&edit) {
        return Ok(Some("It already has that value.".to_owned()));
    }
    game.worlds.edit(edit)?;
    let Some(world) = game.current().map(|timeline| timeline.world()) else { return Ok(None) };
    let (model, cells) = (world.model(), changed_cells(world, &action) - cells);
    let creatures = differences(model, counts, world.counts());
    let habitat = |index: usize| &model.habitats[index].name;
    let place = match action.place() {
        Place::Anywhere => String::new(),
        Place::Habitat(index) => format!(" in {}", habitat(index)),
        Place::Rectangle(at, size) => format!(" in {size} at {} {}", at.x, at.y),
    };
    let done = match action {
        Action::Cull(..) => format!("Culled {}{place}", creatures.as_deref().unwrap_or("none")),
        Action::Release(..) => {
            format!("Released {}{place}", creatures.as_deref().unwrap_or("none"))
        }
        Action::Mark(species, ..) => format!("Marked {}{place}", counted(model, species, cells)),
        Action::Convert { from, to, .. } => format!(
            "Turned {} of {} into {}{}",
            pluralise(cells, "cell"),
            habitat(from),
            habitat(to),
            creatures.map_or(String::new(), |creatures| format!(", which culled {creatures}"))
        ),
        Action::Set(id, _) => format!("Set {} to {}", model.setting_noun(id), model.value(id)),
    };
    Ok(Some(format!("{done}; this is world {}.", game.worlds.count())))
}

/// The cells that are already as a mark or a conversion would leave them.
fn changed_cells(world: &WorldState, action: &Action) -> u32 {
    match *action {
        Action::Mark(..) => world.marked(),
        Action::Convert { to, .. } => {
            world.count(Cells { holding: Holding::NoRock, habitats: 1 << to })
        }
        Action::Cull(..) | Action::Release(..) | Action::Set(..) => 0,
    }
}

/// Such as "1 fox" or "20 rabbits".
fn counted(model: &Model, series: usize, number: u32) -> String {
    let name = if number == 1 { model.name(series) } else { model.plural(series) };
    format!("{} {}", with_commas(number), name.to_lowercase())
}

/// Such as "20 rabbits and 1 fox", unless the counts are the same.
fn differences(model: &Model, before: Counts, after: Counts) -> Option<String> {
    let changed = (0..before.len()).filter(|&series| before[series] != after[series]);
    let parts: Vec<String> = changed
        .map(|series| counted(model, series, before[series].abs_diff(after[series])))
        .collect();
    (!parts.is_empty()).then(|| listed(&parts, "and"))
}
