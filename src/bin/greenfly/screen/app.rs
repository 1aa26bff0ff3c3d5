//! Runs the screen: passes on input, gives the worker its jobs, and takes its replies.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Rect;

use super::forecaster::{Forecaster, UPDATE_INTERVAL};
use super::jobs::{Job, Reply};
use super::layout::WorldLayout;
use super::scene::View;
use super::state::{Dialog, GameScreen, Page};
use super::views;
use greenfly::game::{Game, last_world};
use greenfly::terminal::event_loop::App;
use greenfly::terminal::input::Input;
use greenfly::terminal::widgets::Message;

/// How long the screen waits for the result of a key, so that keys typed ahead act in order.
const KEY_PATIENCE: Duration = Duration::from_millis(if cfg!(test) { 10_000 } else { 60 });

impl GameScreen {
    fn view(&self) -> Option<View> {
        let Page::World(page) = &self.page else {
            return None;
        };
        let window = page.viewport.window();
        Some(View {
            window,
            cursor: page.editor.map(|editor| editor.cursor),
            chart_turns: WorldLayout::new(self.area, window).chart_turns(),
            shows_forecast: page.forecaster.is_some(),
            theme: self.theme,
        })
    }

    /// Takes the worker's reply, and gives it its next job.
    fn exchange(&mut self, patience: Duration) {
        let (deadline, mut has_played) = (Instant::now() + patience, false);
        loop {
            if let Some(reply) =
                self.worker.reply(deadline.saturating_duration_since(Instant::now()))
            {
                self.accept(reply);
            }
            // A new grid must be drawn before the next turn replaces it, however late it is.
            let has_new_grid =
                has_played && matches!(&self.page, Page::World(page) if !page.image_is_stale);
            if self.worker.is_busy() || has_new_grid {
                return;
            }
            let Some(job) = self.jobs.pop_front().or_else(|| self.routine_job()) else {
                return;
            };
            has_played = matches!(job, Job::GoTowards(_));
            self.worker.send(job, self.view());
            if Instant::now() >= deadline {
                return;
            }
        }
    }

    fn routine_job(&mut self) -> Option<Job> {
        let view = self.view();
        if let Page::World(page) = &mut self.page
            && let Some(scene) = &page.scene
            && let Some(view) = view
        {
            let drawn = page.image.as_ref().map(|image| image.window);
            if drawn != Some(view.window)
                || scene.view != view
                || (page.image_is_stale && !page.playback.is_moving())
            {
                return Some(Job::Look);
            }
            if self.dialog.is_none()
                && let Some(turn) =
                    page.playback.next_target(scene.turn, view.window.scale.pixels > 1)
            {
                return Some(Job::GoTowards(turn));
            }
            if page.can_forecast()
                && let Some(forecaster) = &mut page.forecaster
                && forecaster.moment.replace(scene.moment) != Some(scene.moment)
            {
                return Some(Job::CopyForForecast);
            }
        }
        self.report_due.take_if(|due| *due <= Instant::now()).map(|_| Job::Look)
    }

    fn accept(&mut self, reply: Reply) {
        self.has_last_world = last_world(&reply.folder).is_file();
        self.folder = reply.folder;
        self.report_due = reply.report_due.filter(|_| reply.written.is_ok());
        // With jobs still to come, this reply may be of a world that the screen has left.
        let is_current = !self.jobs.iter().any(|job| matches!(job, Job::Start(_) | Job::Open(_)));
        if let Page::World(page) = &mut self.page
            && is_current
        {
            match reply.scene {
                Some(scene) => page.show(scene, self.area, self.theme),
                None if reply.outcome.is_err() => self.page = Page::Start { choice: 0 },
                None => {}
            }
        }
        if let (Some(futures), Page::World(page)) = (reply.futures, &mut self.page)
            && let (Some(forecaster), Some(now)) = (&mut page.forecaster, &page.scene)
        {
            let started =
                futures.and_then(|futures| forecaster.start(now.moment, now.counts.len(), futures));
            self.check_forecast(started);
        }
        match reply.outcome {
            Ok(text) => self.message = text.map(Message::Info).or(self.message.take()),
            Err(error) => {
                self.pause();
                self.message = Some(Message::Error(format!("{error:#}")));
            }
        }
        if let Err(error) = reply.written {
            self.pause();
            if !matches!(self.dialog, Some(Dialog::OtherFolder(_))) {
                self.dialog = Some(Dialog::WriteFailed(format!("{error:#}")));
            }
        }
    }

    /// Does the saves and edits that are still waiting, however the screen was left.
    pub fn finish(mut self) -> anyhow::Result<Game> {
        let wanted = self.jobs.iter().rposition(Job::must_not_be_lost).map_or(0, |last| last + 1);
        for job in self.jobs.drain(..wanted) {
            self.worker.send(job, None);
        }
        self.worker.join()
    }

    pub fn is_forecasting(&self) -> bool {
        let Page::World(page) = &self.page else { return false };
        page.forecaster.as_ref().is_some_and(Forecaster::is_running)
    }

    /// A forecast that fails is hidden, and the game goes on.
    fn check_forecast(&mut self, result: anyhow::Result<()>) {
        if let (Err(error), Page::World(page)) = (result, &mut self.page) {
            page.forecaster = None;
            self.message = Some(Message::Error(format!("There is no forecast: {error:#}")));
        }
    }
}

impl App for GameScreen {
    fn input(&mut self, input: Input) {
        // The first key can come before the world has been made.
        if self.worker.is_busy() && matches!(&self.page, Page::World(page) if page.image.is_none())
        {
            self.exchange(KEY_PATIENCE);
        }
        let was_idle = !self.worker.is_busy();
        match input {
            Input::Key(key) => self.on_key(key),
            Input::Mouse(mouse) => return self.on_mouse(mouse),
        }
        if was_idle {
            self.exchange(KEY_PATIENCE);
        }
    }

    fn paste(&mut self, text: &str) {
        if let Some(
            Dialog::Custom(form)
            | Dialog::Settings(form)
            | Dialog::Rules(form, _)
            | Dialog::Act(form, _)
            | Dialog::GoTo(form)
            | Dialog::OtherFolder(form),
        ) = &mut self.dialog
        {
            form.paste(text);
        }
    }

    fn update(&mut self, area: Rect) -> Option<Instant> {
        self.area = area;
        if let Page::World(page) = &mut self.page {
            page.viewport.resize(WorldLayout::room_for_grid(area));
            let received = page.forecaster.as_mut().map_or(Ok(()), Forecaster::receive);
            self.check_forecast(received);
        }
        self.exchange(Duration::ZERO);
        let next_frame = match &self.page {
            Page::World(page) if self.dialog.is_none() => page.playback.due(),
            _ => None,
        };
        let next_forecast = self.is_forecasting().then(|| Instant::now() + UPDATE_INTERVAL);
        [next_frame, next_forecast, self.report_due]
            .into_iter()
            .flatten()
            .min()
            .filter(|_| !self.worker.is_busy())
    }

    fn draw(&self, frame: &mut Frame) {
        views::draw(self, frame);
    }

    fn escape_exits(&self) -> bool {
        self.dialog.is_none() && !self.is_editing()
    }

    fn is_done(&self) -> bool {
        let all_written = self.dialog.is_none() && self.jobs.is_empty() && !self.worker.is_busy();
        (self.leaving && all_written) || self.gave_up || self.worker.has_failed()
    }
}
