//! Changes a model's settings.

use super::definition::Model;
use super::error::ModelError;
use super::names::normalise;
use super::settings::{Role, SettingId};

impl Model {
    /// Changes a setting, as `--set NAME=VALUE` does. Settings that then have no effect, such as
    /// `meal` once `starve` is `none`, go back to their defaults.
    ///
    /// # Errors
    /// If there is no such setting, or the model cannot have that value. It is then unchanged.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ModelError> {
        let changed = self.with_values(&[(self.find_setting(name)?, value.to_owned())])?;
        changed.check_room()?;
        changed.check_events().map_err(|(_, fault)| fault)?;
        *self = changed;
        Ok(())
    }

    /// The value of a setting, in the form that [`Model::set`] takes.
    ///
    /// # Errors
    /// If there is no such setting.
    pub fn get(&self, name: &str) -> Result<String, ModelError> {
        Ok(self.value(self.find_setting(name)?))
    }

    /// Changes several settings at once, so that their order does not matter.
    #[doc(hidden)]
    pub fn with_values(&self, values: &[(SettingId, String)]) -> Result<Self, String> {
        self.try_values(values).map_err(|(id, fault)| {
            let value = values
                .iter()
                .rfind(|(other, _)| *other == id)
                .map_or_else(|| self.value(id), |(_, value)| value.clone());
            format!("{}={}: {fault}", self.setting_name(id), crate::text::clipped(&value))
        })
    }

    /// As [`Model::with_values`], for the flags or the link that start a world. Where one species'
    /// count is given, the others keep the numbers that they would have had. A new name brings
    /// its own plural, as it does in a file.
    #[doc(hidden)]
    pub fn overridden(&self, values: Vec<(SettingId, String)>) -> Result<Self, String> {
        let (counts, others): (Vec<_>, Vec<_>) =
            values.into_iter().partition(|(id, _)| id.key == "count");
        let plural_for = |(id, name): &(SettingId, String)| {
            let is_renamed = id.key == "name" && normalise(&self.value(*id)) != normalise(name);
            let is_plural = |own: &SettingId| own.key == "plural" && own.series == id.series;
            let plural = self.settings().find(is_plural).filter(|_| is_renamed)?;
            Some((plural, format!("{}s", name.trim())))
        };
        // A plural that is given comes later, and so replaces this one.
        let others: Vec<_> = others.iter().filter_map(plural_for).chain(others.clone()).collect();
        let model = self.with_values(&others)?;
        if counts.is_empty() { Ok(model) } else { model.with_counts_fixed().with_values(&counts) }
    }

    /// As [`Model::with_values`], but it returns the setting that is at fault beside the cause.
    #[doc(hidden)]
    pub fn try_values(&self, values: &[(SettingId, String)]) -> Result<Self, (SettingId, String)> {
        let mut model = self.clone();
        for (id, value) in values {
            (id.set)(&mut model, id.series, value).map_err(|fault| (*id, fault))?;
        }
        for &(id, _) in values {
            if let Some(need) = model.unmet_need(id).filter(|_| !model.has_default(id)) {
                return Err((id, format!("it has no effect without {need}; set that too")));
            }
        }
        model.reset_unused();
        model.check_settings()?;
        Ok(model)
    }

    /// As [`Model::with_values`], for a world in play. An event was checked against the rules of
    /// its day, so if a later change has left it with no effect, it does nothing.
    #[doc(hidden)]
    pub fn with_rules(&self, values: &[(SettingId, String)]) -> Self {
        let are_rules = values.iter().all(|(id, _)| id.role == Role::Rule);
        self.try_values(values).ok().filter(|_| are_rules).unwrap_or_else(|| self.clone())
    }

    /// The rules in which `other` differs from this model, with their values there.
    #[doc(hidden)]
    pub fn rule_changes(&self, other: &Self) -> Vec<(SettingId, String)> {
        let rules = self.settings().filter(|id| id.role == Role::Rule);
        rules
            .map(|id| (id, other.value(id)))
            .filter(|(id, value)| self.value(*id) != *value)
            .collect()
    }

    fn reset_unused(&mut self) {
        for id in self.settings() {
            if let Some(default) = self.unmet_need(id).and_then(|_| self.default_value(id)) {
                // A default always parses.
                let _ = (id.set)(self, id.series, &default);
            }
        }
    }
}
