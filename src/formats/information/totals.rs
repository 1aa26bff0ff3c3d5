//! The report's account of how each series went from its starting count to its final one.

use super::{Lines, line};
use crate::model::{Action, Model, Species, Total};
use crate::simulation::{Edit, WorldLog};
use crate::text::{capitalise, listed};

/// Births, and then each other gain or loss that the model has or that has taken any.
pub fn lines(log: &WorldLog) -> Lines {
    let model = log.model();
    let (tallies, species) = (&log.totals[..model.series_count()], || 0..model.species.len());
    let plural = |series: usize| model.plural(series).to_lowercase();
    let born = species().filter(|&index| can_be_born(model, index) || tallies[index].births > 0);
    let mut lines: Lines = born
        .map(|index| line(format!("{} births", model.name(index)), tallies[index].births))
        .collect();
    let actions: Vec<Action> = log.events().map(|event| event.action).collect();
    let applies = |total: Total, index: usize| {
        total.can_grow(model, index, &actions) || tallies[index][total] > 0
    };
    for (label, total) in [("Meals", Total::Eaten), ("Starvations", Total::Starved)] {
        let names: Vec<String> =
            species().filter(|&index| applies(total, index)).map(plural).collect();
        let sum: u64 = species().map(|index| tallies[index][total]).sum();
        let remark = format!("{} {}", listed(&names, "and"), total.label());
        lines.extend((!names.is_empty()).then(|| line(label, format!("{sum} ({remark})"))));
    }
    // The classic game has no causes but those above.
    if model.is_plain_garden() && actions.is_empty() {
        return lines;
    }
    let links = Links::of(log);
    for (index, tally) in tallies.iter().enumerate() {
        for &total in Total::ALL.iter().filter(|&&total| applies(total, index)) {
            let words = match total {
                Total::Births if index < model.species.len() => continue,
                Total::Births => "grown".to_owned(),
                _ => links.words(total, index),
            };
            lines.push(line(format!("{} {words}", capitalise(model.plural(index))), tally[total]));
        }
        lines.extend(outside_the_totals(log, index));
    }
    lines
}

fn can_be_born(model: &Model, young: usize) -> bool {
    model.species.iter().enumerate().any(|(index, parent)| {
        let kinds = [Some(parent.offspring.unwrap_or(index)), parent.mutates_to];
        parent.breed.is_some() && kinds.contains(&Some(young))
    })
}

/// What else it takes for a species' counts to balance. The totals include the events of turn 0,
/// which its starting count follows, and they leave out what was drawn by hand.
fn outside_the_totals(log: &WorldLog, species: usize) -> Lines {
    let (start, mut lines) = (&log.start.model, Lines::new());
    let Some(scattered) = start.scattered().get(species).copied() else { return lines };
    let (founders, plural) = (scattered + start.drawn(species), start.plural(species));
    if founders != log.history.row(0)[species] {
        let remark = "before what was done at turn 0";
        lines.push(line(
            format!("Founding {}", plural.to_lowercase()),
            format!("{founders} ({remark})"),
        ));
    }
    let growth = i64::from(log.history.last()[species]) - i64::from(founders);
    let by_hand = growth - log.totals[species].balance();
    if by_hand != 0 && log.changes.iter().any(|change| matches!(change.edit, Edit::Cells(..))) {
        let label = format!("{} added by hand", capitalise(plural));
        lines.push(line(label, format!("{by_hand} (those placed, less those removed)")));
    }
    lines
}

/// Who has infected or become whom, under any of the rules that a world has had. Each is a list of
/// pairs of species.
struct Links<'a> {
    model: &'a Model,
    infects: Vec<[usize; 2]>,
    infects_as: Vec<[usize; 2]>,
    becomes: Vec<[usize; 2]>,
}

impl<'a> Links<'a> {
    fn of(log: &'a WorldLog) -> Self {
        let start = &*log.start.model;
        let past = log.model().events.iter().filter(|event| event.first <= log.history.turns());
        let by_events = past.filter_map(|event| match &event.action {
            Action::Set(id, value) => Some((*id, value.as_str())),
            _ => None,
        });
        let rules = by_events.chain(log.changes.iter().flat_map(|change| change.edit.rules()));
        let (mut changed, mut versions) = (start.clone(), vec![start.species.clone()]);
        for (id, value) in
            rules.filter(|(id, _)| ["infects", "infects_as", "becomes"].contains(&id.key))
        {
            changed.set_rule(id, value);
            versions.push(changed.species.clone());
        }
        let pairs = |others: fn(usize, &Species) -> Vec<usize>| {
            let all = versions.iter().flat_map(|version| version.iter().enumerate());
            all.flat_map(|(index, species)| {
                others(index, species).into_iter().map(move |other| [index, other])
            })
            .collect()
        };
        Self {
            model: log.model(),
            infects: pairs(|_, species| species.infects.clone()),
            infects_as: pairs(|index, species| vec![species.infects_as.unwrap_or(index)]),
            becomes: pairs(|_, species| Vec::from_iter(species.becomes)),
        }
    }

    /// What follows a species' plural in the label of a total, naming the other species in it.
    fn words(&self, total: Total, species: usize) -> String {
        let all = || 0..self.model.species.len();
        let named = |words: &str, is_involved: &dyn Fn(usize) -> bool| {
            let others = all().filter(|&other| is_involved(other));
            let plurals: Vec<String> =
                others.map(|other| self.model.plural(other).to_lowercase()).collect();
            match plurals.is_empty() {
                true => total.label().to_owned(),
                false => format!("{words} {}", listed(&plurals, "or")),
            }
        };
        match total {
            Total::Infected => {
                named("infected by", &|other| self.infects.contains(&[other, species]))
            }
            Total::FromInfection => named("from infected", &|host| {
                all().any(|other| {
                    self.infects.contains(&[other, host])
                        && self.infects_as.contains(&[other, species])
                })
            }),
            Total::Became => {
                named("that became", &|other| self.becomes.contains(&[species, other]))
            }
            Total::FromBecoming => {
                named("that had been", &|other| self.becomes.contains(&[other, species]))
            }
            _ => total.label().to_owned(),
        }
    }
}
