//! The worlds of one page, and what each request does to them.

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use super::experiment::Experiment;
use super::link::{Link, check_size};
use super::request::{Answer, Request};
use super::{downloads, frame};
use crate::formats::{model_file, world_file};
use crate::grid::Position;
use crate::model::{Model, Occupant, PRESETS, Preset, Role};
use crate::simulation::{Edit, Setup, WorldFile};
use crate::timeline::{Forecast, Futures, Timeline, Worlds};

/// Playing answers after about this many milliseconds, so that the grid keeps moving.
const PLAYING_SLICE: f64 = 22.0;
/// A forecast, a sweep or a jump answers after this many, so that little time goes on drawing it.
const BACKGROUND_SLICE: f64 = 150.0;
/// One future of a larger world would keep the page waiting for many seconds.
const MOST_FORECAST_CELLS: u64 = 1_000_000;

/// All that a page has in play.
pub struct Session {
    /// It gives the time in milliseconds.
    clock: fn() -> f64,
    /// It starts the first of the worlds again.
    link: Link,
    /// The world in play, and those that it was edited from.
    worlds: Worlds,
    forecast: Option<(Futures, Forecast)>,
    experiment: Option<Experiment>,
}

impl Session {
    /// A session with no world. `clock` gives the time in milliseconds.
    pub fn new(clock: fn() -> f64) -> Self {
        Self {
            clock,
            link: Link::default(),
            worlds: Worlds::default(),
            forecast: None,
            experiment: None,
        }
    }

    /// Answers a request. After an error, which is a message for the user, the world is as it was.
    pub fn answer(&mut self, request: &str, bytes: &[u8]) -> Result<Answer, String> {
        let request = serde_json::from_str(request).map_err(Into::into);
        request
            .and_then(|request| self.perform(request, bytes))
            .map_err(|error| crate::text::printable(&format!("{error:#}")))
    }

    fn timeline(&self) -> Result<&Timeline> {
        self.worlds.current.as_ref().context("no world is in play")
    }

    fn perform(&mut self, request: Request, bytes: &[u8]) -> Result<Answer> {
        let is_background = matches!(
            request,
            Request::Forecast | Request::Sweep { .. } | Request::GoTo { hurry: true, .. }
        );
        let (clock, deadline) = (
            self.clock,
            (self.clock)() + if is_background { BACKGROUND_SLICE } else { PLAYING_SLICE },
        );
        let should_pause = move || clock() >= deadline;
        match request {
            Request::Lessons => {
                return Ok(Answer::new(PRESETS.iter().map(lesson).collect(), Vec::new()));
            }
            Request::Figures { preset: Some(name) } => {
                return Ok(frame::figures(&Model::preset(&name)?));
            }
            Request::Figures { preset: None } => {
                return Ok(frame::figures(self.timeline()?.log().model()));
            }
            Request::Forecast => return self.forecast(&should_pause),
            Request::ModelText => {
                return Ok(Answer::new(self.model_text(bytes)?.into(), Vec::new()));
            }
            Request::Download { file } => {
                return downloads::make(file, &self.worlds.finished, self.timeline()?);
            }
            Request::StartSweep { vary, runs, turns } => {
                self.experiment =
                    Some(Experiment::new(self.link_with_rules()?, &vary, runs, turns)?);
                return Ok(Answer::new(json!(null), Vec::new()));
            }
            Request::Sweep { stop } => {
                return self
                    .experiment
                    .as_mut()
                    .context("no sweep has started")?
                    .advance(stop, &should_pause);
            }
            Request::Open { link } if bytes.is_empty() => self.start(link.setup()?, link)?,
            Request::Open { link } => {
                self.open_saved(bytes, link.get("name").unwrap_or("from a link"))?
            }
            Request::Restart { link: changes } => {
                let mut link = self.link_with_rules()?;
                changes.0.iter().for_each(|(key, value)| link.set(key, value));
                self.start(link.setup()?, link)?;
            }
            Request::GoTo { turn, .. } => self
                .worlds
                .current
                .as_mut()
                .context("no world is in play")?
                .go_towards(turn, &should_pause)?,
            Request::Set { name, value } => {
                let model = self.timeline()?.world().model();
                let id = model.find_setting(&name).map_err(|fault| anyhow!(fault))?;
                ensure!(id.role == Role::Rule, "{name} is fixed when a world starts");
                let changed = model.with_values(&[(id, value)]).map_err(|fault| anyhow!(fault))?;
                self.worlds.edit(Edit::Rules(model.rule_changes(&changed)))?;
            }
            Request::Act { action } => self.worlds.edit(Edit::Act(
                self.timeline()?
                    .world()
                    .model()
                    .parse_action(&action)
                    .map_err(|fault| anyhow!(fault))?,
            ))?,
            Request::Paint { from, to, brush } => {
                self.paint([from, to].map(|[x, y]| Position::new(x, y)), &brush)?
            }
        }
        self.forecast = None;
        Ok(frame::frame(&self.worlds, self.timeline()?, &self.link))
    }

    fn start(&mut self, setup: Setup, link: Link) -> Result<()> {
        let current = Some(Timeline::new(setup, 1)?.with_checkpoints());
        (self.link, self.worlds) = (link, Worlds { finished: Vec::new(), current });
        Ok(())
    }

    fn open_saved(&mut self, bytes: &[u8], name: &str) -> Result<()> {
        let (world, checksum) = world_file::read(bytes)?;
        check_size(world.start.model.size)?;
        let start = &world.start;
        let keys = [
            ("model", start.model.to_toml()),
            ("engine", start.engine.to_string()),
            ("seed", start.seed.to_string()),
        ];
        let is_needed = |(key, value): &(&str, String)| *key != "engine" || value == "general";
        let link = Link(
            keys.into_iter()
                .filter(is_needed)
                .map(|(key, value)| (key.to_owned(), value))
                .collect(),
        );
        self.start(
            Setup::resume(WorldFile { world, name: crate::text::printable(name), checksum })?,
            link,
        )
    }

    /// The link of a world that has from turn 0 the rules that the user has set up to the turn
    /// being shown.
    fn link_with_rules(&self) -> Result<Link> {
        let (timeline, mut link) = (self.timeline()?, self.link.clone());
        let log = timeline.log();
        let edited = log.start.after_all(log.changes_up_to(timeline.world().turn()));
        let mut edited = Model::clone(&edited.model);
        edited.drop_unused(&[]).map_err(|fault| anyhow!(fault))?;
        for (id, value) in log.start.model.rule_changes(&edited) {
            link.set(&edited.setting_name(id), &value);
        }
        Ok(link)
    }

    fn paint(&mut self, [from, to]: [Position; 2], brush: &str) -> Result<()> {
        let model = self.timeline()?.world().model().clone();
        ensure!(model.size.contains(from) && model.size.contains(to), "that is not on the grid");
        for at in from.line_to(to) {
            let is_empty = self.timeline()?.world().occupant(at) == Some(Occupant::Empty);
            self.worlds.edit(match (brush, brush.parse::<u8>()) {
                (_, Ok(species)) if usize::from(species) < model.species.len() => {
                    Edit::occupant(at, Occupant::Creature(species))
                }
                ("rock", _) => Edit::occupant(at, Occupant::Rock),
                ("plant", _) => Edit::plant(at, true),
                _ if is_empty => Edit::plant(at, false),
                _ => Edit::occupant(at, Occupant::Empty),
            })?;
        }
        Ok(())
    }

    fn forecast(&mut self, should_pause: &dyn Fn() -> bool) -> Result<Answer> {
        let timeline = self.worlds.current.as_ref().context("no world is in play")?;
        ensure!(
            timeline.world().size().cells() <= MOST_FORECAST_CELLS,
            "this page forecasts worlds of up to a million cells; the greenfly program can do more"
        );
        let (futures, forecast) = match &mut self.forecast {
            Some(started) => started,
            none => {
                let futures = timeline.futures(Futures::USUAL_HORIZON)?;
                let forecast = Forecast::new(&futures);
                none.insert((futures, forecast))
            }
        };
        while !forecast.is_complete() {
            futures
                .play(forecast.finished(), &|| false)?
                .into_iter()
                .for_each(|future| forecast.add(future));
            if should_pause() {
                break;
            }
        }
        Ok(frame::forecast(forecast, timeline))
    }

    /// A file that is as the user or a preset wrote it keeps its comments.
    fn model_text(&self, bytes: &[u8]) -> Result<String> {
        if !bytes.is_empty() {
            return model_file::read_text(bytes);
        }
        let link = self.link_with_rules()?;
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

fn lesson(preset: &Preset) -> serde_json::Value {
    let model = preset.model();
    json!({ "name": preset.name, "title": model.title, "about": model.about })
}
