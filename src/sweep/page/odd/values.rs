//! The values that each setting takes over a sweep, and the sentences that its row gives for them.

use std::collections::HashSet;

use crate::model::{Kind, Model, Part, Sentence, SettingId};
use crate::sweep::plan::Combination;
use crate::sweep::words;
use crate::text::listed;

/// A list of alternatives names no more than this many.
const MOST_NAMED: usize = 8;

/// Combinations that have the same species and habitats.
pub struct Family<'a> {
    pub combinations: Vec<&'a Combination>,
    pub model: &'a Model,
    /// The chances that any of them has in a habitat.
    local_chances: Vec<SettingId>,
}

/// One value of a setting, with the first model in which it has an effect.
struct Case<'a> {
    value: String,
    model: &'a Model,
}

pub fn distinct(values: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    values.filter(|value| !seen.contains(value) && seen.insert(value.clone())).collect()
}

/// Such as `a, b or c`, with only the first few of many.
pub fn alternatives(values: &[String]) -> String {
    let mut named = values[..values.len().min(MOST_NAMED)].to_vec();
    named
        .extend((values.len() > MOST_NAMED).then(|| format!("{} more", values.len() - MOST_NAMED)));
    listed(&named, "or")
}

/// A grid counts as its number of cells. Levels are no numbers here, since "2 to 12" would read as
/// one range of them.
fn number(id: SettingId, value: &str) -> Option<f64> {
    let is_words = matches!(
        id.kind,
        Kind::Levels | Kind::Land | Kind::Names | Kind::OptionalName | Kind::Text
    );
    let parts = value.trim_end_matches('%').split('x');
    parts.map(|part| part.parse::<f64>().ok().filter(|_| !is_words)).product()
}

impl<'a> Family<'a> {
    pub fn new(combinations: Vec<&'a Combination>) -> Self {
        let mut local_chances = Vec::new();
        let habitats = combinations.iter().flat_map(|combination| &combination.model.habitats);
        for (id, _) in habitats.flat_map(|habitat| &habitat.chances) {
            local_chances.extend((!local_chances.contains(id)).then_some(*id));
        }
        Self { model: &combinations[0].model, combinations, local_chances }
    }

    pub fn models(&self) -> impl Iterator<Item = &'a Model> {
        self.combinations.iter().map(|combination| &*combination.model)
    }

    /// The sentences of the wanted settings that belong under one heading, in the tables' order.
    pub fn sentences(&self, part: Part, is_wanted: impl Fn(SettingId) -> bool) -> String {
        let mut text = String::new();
        for id in self.model.settings().filter(|&id| id.within.is_none() && is_wanted(id)) {
            let (its_part, wording, is_always_told) = match id.sentence {
                Sentence::Never => continue,
                Sentence::Always(part, wording) => (part, wording, true),
                Sentence::UnlessDefault(part, wording) => (part, wording, false),
            };
            if its_part != part {
                continue;
            }
            let local = self.local_sentences(id);
            // What a habitat changes must first be explained, even if it is the default elsewhere.
            let tells_default = is_always_told || !local.is_empty();
            text +=
                &self.describe(id, tells_default, |value, model| wording(value, model, id.series));
            text += &local;
        }
        text
    }

    fn local_sentences(&self, usual: SettingId) -> String {
        let sentence = |(habitat, id): (usize, SettingId)| {
            let name = self.model.habitats[habitat].name.to_lowercase();
            self.describe(id, false, |chance, _| {
                format!("In {name}, the chance is {chance} instead.")
            })
        };
        let in_habitat = |habitat: usize| {
            let mut chances = self.local_chances.iter().copied();
            let id = chances.find(|id| {
                (id.within, id.scope, id.series, id.key)
                    == (Some(habitat), usual.scope, usual.series, usual.key)
            });
            Some((habitat, id?))
        };
        (0..self.model.habitats.len()).filter_map(in_habitat).map(sentence).collect()
    }

    /// Numbers that vary share one sentence, and other values that vary each get their own. A setting
    /// is not told of where it has no effect.
    fn describe(
        &self,
        id: SettingId,
        tells_default: bool,
        sentence: impl Fn(&str, &Model) -> String,
    ) -> String {
        let (cases, is_sometimes_idle) = self.cases(id);
        let is_told = |case: &&Case| tells_default || !case.model.has_default(id);
        if !cases.iter().any(|case| is_told(&case)) {
            return String::new();
        }
        let (mut numbers, others): (Vec<&Case>, Vec<&Case>) =
            cases.iter().partition(|case| number(id, &case.value).is_some());
        let size = |case: &Case| number(id, &case.value).unwrap_or(0.0);
        numbers.sort_by(|a, b| size(a).total_cmp(&size(b)));
        let remark = match cases.len() {
            count if is_sometimes_idle || (count > 1 && !others.is_empty()) => {
                " (in some combinations)"
            }
            1 => "",
            _ => " (varied)",
        };
        let range = numbers.first().zip(numbers.last()).map(|(first, last)| {
            let [low, high] = [first, last].map(|case| words::short_value(&case.value));
            let value = match numbers.len() {
                1 => first.value.clone(),
                2 => format!("{low} or {high}"),
                _ => format!("{low} to {high}"),
            };
            sentence(&value, first.model)
        });
        let told: Vec<&Case> = others.into_iter().filter(is_told).collect();
        let named = told.iter().take(MOST_NAMED).map(|case| sentence(&case.value, case.model));
        let marked = |text: String| match remark {
            "" => text + " ",
            _ => format!("{}{remark}. ", text.trim_end_matches('.')),
        };
        let mut text: String =
            range.into_iter().chain(named).filter(|text| !text.is_empty()).map(marked).collect();
        if told.len() > MOST_NAMED {
            text += &format!("Other combinations have {} more values. ", told.len() - MOST_NAMED);
        }
        text
    }

    /// A setting's different values, and whether it has no effect in some combination.
    fn cases(&self, id: SettingId) -> (Vec<Case<'a>>, bool) {
        let (mut cases, mut seen, mut is_sometimes_idle) = (Vec::new(), HashSet::new(), false);
        let mut previous: Option<&Model> = None;
        for combination in &self.combinations {
            let model = &*combination.model;
            if model.unmet_need(id).is_some() {
                is_sometimes_idle = true;
            } else if previous.replace(model).is_none_or(|previous| !previous.agrees_on(model, id))
            {
                // A large land is named, not spelt out.
                let value = match &model.land {
                    Some(land) if id.kind == Kind::Land => {
                        if !seen.insert(land.checksum().to_string()) {
                            continue;
                        }
                        let file = combination.start.split_once("land ");
                        let source =
                            file.map_or(String::new(), |(_, file)| format!(", from {file}"));
                        model.value_in_words(id) + &source
                    }
                    _ if !seen.insert(model.value(id)) => continue,
                    _ => model.value(id),
                };
                cases.push(Case { value, model });
            }
        }
        (cases, is_sometimes_idle)
    }
}
