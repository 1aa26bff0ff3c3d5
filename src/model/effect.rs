//! Settings that have no effect, for a while or for good, and others that are likely mistakes.
//!
//! In play, a setting with no effect keeps its value, since a later change may give it one. Only
//! at the start is one refused, and only if the user gave it and no event can give it an effect.

use std::borrow::Cow;

use super::amount::Amount;
use super::definition::{Model, Order};
use super::event::{Action, Event};
use super::ids::SettingId;
use super::names::normalise;

#[doc(hidden)]
impl Model {
    /// The model as the engines play it, with the default for each setting that has no effect.
    pub fn in_effect(&self) -> Cow<'_, Self> {
        let mut model = Cow::Borrowed(self);
        for id in self.settings().filter(|&id| self.is_idle(id)) {
            model.to_mut().reset(id);
        }
        model
    }

    /// Whether a setting has a value of its own, but no effect just now.
    pub fn is_idle(&self, id: SettingId) -> bool {
        self.unmet_need(id).is_some() && !self.has_default(id)
    }

    /// Shows `visit` the rules at the start, and after each `set`. Events that repeat are taken
    /// twice, so that each meets the others' rules.
    fn visit_rules(&self, mut visit: impl FnMut(&Self)) {
        visit(self);
        let mut sets: Vec<&Event> =
            self.events.iter().filter(|event| matches!(event.action, Action::Set(..))).collect();
        if sets.is_empty() {
            return;
        }
        sets.sort_by_key(|event| event.first);
        let mut rules = Self { events: Vec::new(), ..self.clone() };
        for event in sets.iter().chain(sets.iter().filter(|event| event.last > event.first)) {
            if let Action::Set(id, value) = &event.action {
                rules.set_rule(*id, value);
                visit(&rules);
            }
        }
    }

    /// The settings that have no effect at any turn, each with what it lacks at the start.
    pub(super) fn unused(&self) -> Vec<(SettingId, &'static str)> {
        let local_chances = self.events.iter().filter_map(|event| match event.action {
            Action::Set(id, _) if id.within.is_some() && self.has_default(id) => Some(id),
            _ => None,
        });
        let mut unused: Vec<_> = self
            .settings()
            .chain(local_chances)
            .filter_map(|id| Some((id, self.unmet_need(id)?)))
            .collect();
        self.visit_rules(|rules| unused.retain(|&(id, _)| rules.unmet_need(id).is_some()));
        unused
    }

    /// Gives their defaults to the settings that have no effect at any turn. It fails if one of
    /// them is among those that the user has just `given`.
    pub fn drop_unused(&mut self, given: &[(SettingId, String)]) -> Result<(), String> {
        for (id, need) in self.unused() {
            if !self.has_default(id) && given.iter().any(|(other, _)| *other == id) {
                let fault = format!("it has no effect without {need}; set that too");
                return Err(self.fault_in(given, id, &fault));
            }
            self.reset(id);
        }
        Ok(())
    }

    /// Describes what is allowed, but probably does not do what was meant. A warning that some
    /// event answers is left out.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings_now();
        self.visit_rules(|rules| {
            let now = if warnings.is_empty() { Vec::new() } else { rules.warnings_now() };
            warnings.retain(|warning| now.contains(warning));
        });
        for (id, need) in self.unused() {
            let sets_it = |event: &&Event| matches!(event.action, Action::Set(set, _) if set == id);
            warnings.extend(self.events.iter().find(sets_it).map(|event| {
                format!("the event '{}' has no effect without {need}", self.event_text(event))
            }));
        }
        let is_converted = |habitat: usize| {
            self.events
                .iter()
                .any(|event| matches!(event.action, Action::Convert { to, .. } if to == habitat))
        };
        for (index, habitat) in self.habitats.iter().enumerate().skip(1) {
            if self.land.is_none() && habitat.cover == Amount::Share(0) && !is_converted(index) {
                warnings.push(format!(
                    "no cell is {}; give it a cover, or draw it in land",
                    habitat.name
                ));
            }
        }
        warnings
    }

    /// The warnings that a change of rules from `before` to these has brought about.
    pub fn warnings_since(&self, before: &Self) -> Vec<String> {
        let known = before.warnings_now();
        let mut warnings = self.warnings_now();
        warnings.retain(|warning| !known.contains(warning));
        for (id, _) in before.rule_changes(self).into_iter().filter(|&(id, _)| self.is_idle(id)) {
            let need = self.unmet_need(id).unwrap_or_default();
            warnings.push(format!("{} has no effect without {need}", self.setting_name(id)));
        }
        warnings
    }

    fn warnings_now(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(rivals) = self.competitors().filter(|_| self.order != Order::Together) {
            let [first, second] = rivals.map(|species| self.plural(species).to_lowercase());
            warnings.push(format!(
                "{first} and {second} compete for room, and acting in turn pulls their numbers together; order=together is fair"
            ));
        }
        for species in &self.in_effect().species {
            let (name, plural) = (normalise(&species.name), species.plural.to_lowercase());
            if species.mutates_to.is_some() && species.mutation_chance == 0.0 {
                warnings.push(format!(
                    "{name}.mutates_to has no effect while {name}.mutation_chance is 0"
                ));
            }
            if species.becomes.is_some()
                && species.lifespan.is_some_and(|oldest| oldest <= species.after)
            {
                warnings.push(format!("{plural} die of old age before they can change, while {name}.lifespan is no more than {name}.after"));
            }
            let obstacle = match species.starve {
                Some(full) if species.breed_reserve > full => {
                    format!("{name}.breed_reserve is above {name}.starve")
                }
                Some(full) if species.breed_reserve == full && species.eats.is_empty() => {
                    format!("{name}.breed_reserve equals {name}.starve and they eat nothing")
                }
                Some(1) if species.share_reserve => {
                    format!("{name}.share_reserve is true and {name}.starve is 1")
                }
                _ => continue,
            };
            warnings.push(format!("{plural} never breed while {obstacle}"));
        }
        warnings
    }
}
