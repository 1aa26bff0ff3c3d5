//! Changes a model's settings.

use super::definition::Model;
use super::error::ModelError;
use super::ids::SettingId;
use super::names::normalise;
use super::settings::Role;

impl Model {
    /// Changes one setting, named as `--set NAME=VALUE` names it. Settings that can then never have
    /// an effect, such as `meal` once `starve` is `none`, go back to their defaults.
    ///
    /// Nothing else changes with it. `--size` also scales a preset's founders to the new area, as
    /// [`SimulationBuilder::set`](crate::SimulationBuilder::set) does.
    ///
    /// # Errors
    /// If there is no such setting, or the model cannot have that value. It is then unchanged.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ModelError> {
        let values = [(self.find_setting(name)?, value.to_owned())];
        let mut changed = self.with_values(&values)?;
        changed.check()?;
        changed.drop_unused(&values)?;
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
}

#[doc(hidden)]
impl Model {
    /// Changes several settings at once, so that their order does not matter.
    pub fn with_values(&self, values: &[(SettingId, String)]) -> Result<Self, String> {
        self.try_values(values).map_err(|(id, fault)| self.fault_in(values, id, &fault))
    }

    /// Such as `fox.breed=0: must be…`.
    pub(super) fn fault_in(
        &self,
        values: &[(SettingId, String)],
        id: SettingId,
        fault: &str,
    ) -> String {
        let given = values.iter().rfind(|(other, _)| *other == id);
        let value = given.map_or_else(|| self.value(id), |(_, value)| value.clone());
        format!("{}={}: {fault}", self.setting_name(id), crate::text::clipped(&value))
    }

    /// As [`Model::with_values`], but it returns the setting that is at fault beside the cause.
    pub fn try_values(&self, values: &[(SettingId, String)]) -> Result<Self, (SettingId, String)> {
        let mut model = self.clone();
        for (id, value) in values {
            model.assign(*id, value).map_err(|fault| (*id, fault))?;
        }
        model.check_settings()?;
        Ok(model)
    }

    /// As [`Model::with_values`], for the flags or the link that start a world. Where one species'
    /// count is given, the others keep the numbers that they would have had. A new name brings
    /// its own plural, as it does in a file.
    pub fn overridden(&self, values: &[(SettingId, String)]) -> Result<Self, String> {
        let (counts, others): (Vec<_>, Vec<_>) =
            values.iter().cloned().partition(|(id, _)| id.key == "count");
        let plural_for = |(id, name): &(SettingId, String)| {
            let is_renamed = id.key == "name" && normalise(&self.value(*id)) != normalise(name);
            Some((id.sibling("plural").filter(|_| is_renamed)?, format!("{}s", name.trim())))
        };
        // A plural that is given comes later, and so replaces this one.
        let others: Vec<_> = others.iter().filter_map(plural_for).chain(others.clone()).collect();
        let model = self.with_values(&others)?;
        if counts.is_empty() { Ok(model) } else { model.with_counts_fixed().with_values(&counts) }
    }

    /// Gives a rule a value that has been checked already, as that of any action or edit has.
    /// A rule is valid or not whatever the other rules are, so this cannot fail.
    pub fn set_rule(&mut self, id: SettingId, value: &str) {
        let _ = self.assign(id, value);
    }

    /// The rules in which `other` differs from this model, with their values there.
    pub fn rule_changes(&self, other: &Self) -> Vec<(SettingId, String)> {
        let rules = self.differences(other).filter(|id| id.role == Role::Rule);
        rules.map(|id| (id, other.value(id))).collect()
    }
}
