use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};

use super::Timeline;
use crate::plot::video::{Video, VideoFormat};
use crate::plot::{Raster, picture};
use crate::store::{Draft, cannot_write};

const FRAMES_A_SECOND: u16 = 10;

/// A video with a frame for every turn shown.
pub struct Recording {
    // Before the draft, so that ffmpeg has ended when a dropped draft is deleted.
    video: Video,
    draft: Draft,
    path: PathBuf,
    with_chart: bool,
    /// The turn of the last frame.
    turn: u64,
}

impl Recording {
    pub fn start(
        draft: Draft,
        format: VideoFormat,
        with_chart: bool,
        timeline: &Timeline,
    ) -> Result<Self> {
        let (first, path) = (frame(timeline, with_chart)?, draft.target().to_owned());
        let video = Video::new(format, &draft, first.size, FRAMES_A_SECOND)
            .and_then(|mut video| video.add(&first).map(|()| video));
        let video = video.with_context(|| cannot_write(&path))?;
        Ok(Self { video, draft, path, with_chart, turn: timeline.world().turn() })
    }

    /// As [`Timeline::go_towards`]. Going forward, no turn is skipped; going back is one cut.
    pub fn follow(
        &mut self,
        timeline: &mut Timeline,
        target: u64,
        deadline: Instant,
    ) -> Result<()> {
        loop {
            let next = target.min(self.turn + 1);
            timeline.go_towards(next, deadline)?;
            if timeline.world().turn() != next || next == self.turn {
                return Ok(());
            }
            self.video
                .add(&frame(timeline, self.with_chart)?)
                .with_context(|| cannot_write(&self.path))?;
            self.turn = next;
            if Instant::now() >= deadline {
                return Ok(());
            }
        }
    }

    pub fn finish(self) -> Result<PathBuf> {
        self.video.finish().with_context(|| cannot_write(&self.path))?;
        self.draft.publish()
    }
}

fn frame(timeline: &Timeline, with_chart: bool) -> Result<Raster> {
    let (world, history) = (timeline.world(), &timeline.record().history);
    let [greenflies, ladybirds] = history.columns().map(|column| column.highest.count);
    picture::frame(
        world,
        with_chart.then(|| (&history.rows()[..=world.turn() as usize], greenflies.max(ladybirds))),
    )
}
