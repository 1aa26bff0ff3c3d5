//! The worlds of one page, and what each request does to them.

use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::answer::Answer;
use super::experiment::Experiment;
use super::link::check_size;
use super::odds::Forecaster;
use super::protocol::{Frame, Link, PresetCard, Request, Rules};
use super::twins::Twins;
use super::{downloads, fieldwork, frame, landscape, rules, story, words};
use crate::fieldwork::Repeats;
use crate::formats::{model_file, world_file};
use crate::grid::Position;
use crate::model::{Action, Amount, Model, PRESETS, Preset, Role};
use crate::simulation::{Conditions, Edit, EngineKind, Setup, WorldFile, WorldState};
use crate::timeline::{Snapshot, Timeline, Worlds};

/// Playing answers after about this many milliseconds, so that the grid keeps moving.
const PLAYING_SLICE: f64 = 22.0;
/// A forecast, a sweep or a jump answers after this many, so that little time goes on drawing it.
const BACKGROUND_SLICE: f64 = 150.0;

/// All that a page has in play.
pub struct Session {
    /// It gives the time in milliseconds.
    clock: fn() -> f64,
    /// It starts the first of the worlds again.
    link: Link,
    /// The world in play, and those that it was edited from.
    worlds: Worlds,
    twins: Twins,
    /// The rules that the page was last told of, and whether their `about` held.
    told: Option<(Arc<Model>, bool)>,
    forecaster: Option<Forecaster>,
    experiment: Option<Experiment>,
    repeats: Option<Repeats>,
}

fn current(worlds: &Worlds) -> Result<&Timeline> {
    worlds.current.as_ref().context("no world is in play")
}

impl Session {
    /// A session with no world. `clock` gives the time in milliseconds.
    pub fn new(clock: fn() -> f64) -> Self {
        let (link, worlds, twins, told, forecaster, experiment, repeats) = Default::default();
        Self { clock, link, worlds, twins, told, forecaster, experiment, repeats }
    }

    /// Answers a request. After an error, which is a message for the user, the world is as it was.
    pub fn answer(&mut self, request: &str, bytes: &[u8]) -> Result<Answer, String> {
        let request: Request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        let is_from_control = matches!(request, Request::Set { .. } | Request::Restart { .. });
        self.perform(request, bytes).map_err(|error| {
            let message = crate::text::printable(&format!("{error:#}"));
            match self.world() {
                Ok(world) if is_from_control => words::with_label(world.model(), message),
                _ => message,
            }
        })
    }

    fn world(&self) -> Result<&WorldState> {
        Ok(current(&self.worlds)?.world())
    }

    /// It says when so many milliseconds have passed.
    fn timer(&self, slice: f64) -> impl Fn() -> bool + Sync + use<> {
        let (clock, deadline) = (self.clock, (self.clock)() + slice);
        move || clock() >= deadline
    }

    fn perform(&mut self, request: Request, bytes: &[u8]) -> Result<Answer> {
        let should_pause = self.timer(BACKGROUND_SLICE);
        match request {
            Request::Presets => {
                let card = |preset: &Preset| PresetCard {
                    name: preset.name.to_owned(),
                    rules: describe(preset.parsed()),
                };
                Answer::of(&Vec::from_iter(PRESETS.iter().map(card)))
            }
            Request::Describe { link } => Answer::of(&describe(link.setup()?.model())),
            Request::Open { link } if bytes.is_empty() => self.start(link.setup()?, link),
            Request::Open { link } => {
                self.open_saved(bytes, link.get("name").unwrap_or("from a link"))
            }
            Request::Restart { link: changes } => {
                let mut link = self.link_with_rules()?;
                changes.0.iter().for_each(|(key, value)| link.set(key, value));
                self.start(link.setup()?, link)
            }
            Request::GoTo { turn, hurry } => {
                self.go_towards(turn, if hurry { BACKGROUND_SLICE } else { PLAYING_SLICE })
            }
            Request::Set { name, value } => {
                let model = self.world()?.model();
                let id = model.find_setting(&name).map_err(Error::msg)?;
                ensure!(id.role == Role::Rule, "{name} is fixed when a world starts");
                let changed = model.with_values(&[(id, value)]).map_err(Error::msg)?;
                let edit = Edit::Rules(model.rule_changes(&changed));
                self.edit([edit], |_, edit| edit)
            }
            Request::Act { action } => {
                let action = self.world()?.model().parse_action(&action).map_err(Error::msg)?;
                let is_nothing = matches!(
                    action,
                    Action::Cull(_, Amount::Number(0) | Amount::Share(0), _)
                        | Action::Release(_, 0, _)
                );
                self.edit((!is_nothing).then_some(action), |_, action| Edit::Act(action))
            }
            Request::Paint { from, to, brush, reach } => {
                let cells = landscape::stroke(self.world()?, [from, to], reach.into())?;
                self.edit(cells, |world, at| landscape::dab(world, at, &brush))
            }
            Request::Look { at: [x, y] } => {
                let (world, at) = (self.world()?, Position::new(x, y));
                ensure!(world.size().contains(at), "that is not on the grid");
                Answer::of(&story::story(world, at))
            }
            Request::Forecast => {
                let timeline = current(&self.worlds)?;
                let forecaster = match &mut self.forecaster {
                    Some(started) => started,
                    none => none.insert(Forecaster::new(timeline, &self.twins)?),
                };
                Answer::of(&forecaster.advance(timeline, &should_pause)?)
            }
            Request::Text => Answer::of(&model_file::read_text(bytes)?),
            Request::ModelText => Answer::of(&self.model_text()?),
            Request::Download { file } => {
                downloads::make(file, &self.worlds.finished, current(&self.worlds)?)
            }
            Request::WorldToRepeat => Answer::of(&self.world_to_repeat()?),
            Request::Suggest { name } => {
                let link = self.world_to_repeat()?;
                let model = link.setup()?.conditions.model;
                let id = model.find_setting(&name).map_err(Error::msg)?;
                Answer::of(&rules::suggest(&link, &model, id))
            }
            Request::StartExperiment { plan } => {
                self.experiment = Some(Experiment::new(plan)?);
                Answer::of(&())
            }
            Request::Experiment { runs } => {
                let experiment = self.experiment.as_mut().context("no experiment has started")?;
                Answer::of(&experiment.advance(runs, &should_pause)?)
            }
            Request::Quadrats { side, placing } => {
                Answer::of(&fieldwork::quadrats(self.world()?, side, placing)?)
            }
            Request::Catch { trapping, marked_at, draw } => {
                Answer::of(&fieldwork::catch(current(&self.worlds)?, trapping, marked_at, draw)?)
            }
            Request::Mark { trapping } => {
                self.edit(fieldwork::marking(self.world()?, trapping)?, |_, edit| edit)
            }
            Request::IsClassic => {
                Answer::of(&(self.world()?.conditions().engine == EngineKind::Classic))
            }
            Request::WorkOut { sum } => Answer::of(&fieldwork::work_out(self.world()?, sum)?),
            Request::StartRepeats { study } => {
                self.repeats = Some(fieldwork::start_repeats(current(&self.worlds)?, study)?);
                Answer::of(&())
            }
            Request::Repeat => {
                let repeats = self.repeats.as_mut().context("no survey is being repeated")?;
                Answer::of(&fieldwork::repeat(repeats, &should_pause)?)
            }
        }
    }

    fn start(&mut self, setup: Setup, link: Link) -> Result<Answer> {
        let (timeline, mut twins) = (Timeline::new(setup, 1)?.with_checkpoints(), Twins::default());
        twins.follow(timeline.log(), None)?;
        self.worlds = Worlds { finished: Vec::new(), current: Some(timeline) };
        (self.link, self.twins, self.told) = (link, twins, None);
        self.frame(false, PLAYING_SLICE)
    }

    fn open_saved(&mut self, bytes: &[u8], name: &str) -> Result<Answer> {
        let (world, checksum) = world_file::read(bytes)?;
        check_size(world.start.model.size)?;
        let (link, name) = (Link::of(&world.start), crate::text::printable(name));
        self.start(Setup::resume(WorldFile { world, name, checksum })?, link)
    }

    fn go_towards(&mut self, turn: u64, slice: f64) -> Result<Answer> {
        let should_pause = self.timer(slice);
        let timeline = self.worlds.current.as_mut().context("no world is in play")?;
        // The world waits for its twins, or they would fall ever further behind.
        if turn <= timeline.log().history.turns()
            || self.twins.catch_up(timeline.log(), &should_pause)?
        {
            timeline.go_towards(turn, &should_pause)?;
        }
        self.frame(false, slice)
    }

    /// Makes an edit for each of the items, from the world as the last edit left it.
    fn edit<Item>(
        &mut self,
        items: impl IntoIterator<Item = Item>,
        edit_for: impl Fn(&WorldState, Item) -> Edit,
    ) -> Result<Answer> {
        let timeline = current(&self.worlds)?;
        let latest = timeline.log().changes_up_to(timeline.turn()).last();
        let is_first = latest.is_none_or(|change| change.turn < timeline.turn());
        let before = is_first.then(|| timeline.world().try_clone().ok()).flatten();
        let mut is_changed = false;
        for item in items {
            let edit = edit_for(self.world()?, item);
            is_changed |= self.world()?.would_change(&edit);
            self.worlds.edit(edit)?;
        }
        self.twins.follow(current(&self.worlds)?.log(), before)?;
        self.frame(is_changed, PLAYING_SLICE)
    }

    /// Gives the twins `slice` milliseconds to catch up first.
    fn frame(&mut self, is_changed: bool, slice: f64) -> Result<Answer> {
        let timeline = current(&self.worlds)?;
        let is_settled = self.twins.catch_up(timeline.log(), &self.timer(slice))?;
        let now = Snapshot::new(&self.worlds, timeline, frame::chart_turns(timeline));
        let cells = frame::cells(timeline.world())?;
        let told = Some((now.model.clone(), now.is_as_described));
        let rules = (told != self.told)
            .then(|| rules::rules(&now.model, &frame::charted_measures(&now), now.is_as_described));
        (self.told, self.forecaster) = (told, None);
        let frame = frame::frame(&now, timeline, &self.twins, &self.link);
        Answer::with_bytes(&Frame { rules, is_changed, is_settled, ..frame }, cells)
    }

    /// The link of a world that has from turn 0 the rules that the user has set up to the turn
    /// being shown.
    fn link_with_rules(&self) -> Result<Link> {
        let (timeline, mut link) = (current(&self.worlds)?, self.link.clone());
        let log = timeline.log();
        let edited = log.start.after_all(log.changes_up_to(timeline.world().turn()));
        let mut edited = Model::clone(&edited.model);
        edited.drop_unused(&[]).map_err(|fault| anyhow!(fault))?;
        for (id, value) in log.start.model.rule_changes(&edited) {
            link.set(&edited.setting_name(id), &value);
        }
        Ok(link)
    }

    /// As [`Self::link_with_rules`], with the painted landscape too. Its model is given whole
    /// wherever a key names something that another key has renamed.
    fn world_to_repeat(&self) -> Result<Link> {
        let link = self.link_with_rules()?;
        let conditions = link.setup()?.conditions;
        let is_renamed = link.0.iter().any(|(key, _)| key.to_lowercase().ends_with(".name"));
        Ok(match landscape::painted(current(&self.worlds)?, &conditions.model)? {
            Some(model) => Link::of(&Conditions { model: model.into(), ..conditions }),
            None if is_renamed => Link::of(&conditions),
            None => link,
        })
    }

    /// A file that is as the user or a preset wrote it keeps its comments.
    fn model_text(&self) -> Result<String> {
        let link = self.world_to_repeat()?;
        let model = link.setup()?.conditions.model;
        let preset =
            link.get("preset").and_then(|name| Preset::named(name).ok()).unwrap_or(Preset::GARDEN);
        let written = link.get("model").unwrap_or(preset.text);
        Ok(if Model::from_toml(written).is_ok_and(|read| read == *model) {
            written.to_owned()
        } else {
            model.to_toml()
        })
    }
}

fn describe(model: &Model) -> Rules {
    rules::rules(model, &model.measured(), true)
}
