//! Plays one run.

use anyhow::Result;

use super::plan::RunSpec;
use super::result::RunResult;
use crate::simulation::Setup;
use crate::timeline::Timeline;

/// `setup` is that of the run's combination. The result is `None` if the run was stopped.
pub fn play(
    spec: &RunSpec,
    setup: &Setup,
    should_stop: &(dyn Fn() -> bool + Sync),
) -> Result<Option<RunResult>> {
    let mut timeline = Timeline::new(setup.with_seed(spec.seed), 1)?;
    timeline.go_towards(spec.turns, should_stop)?;
    Ok((!should_stop()).then(|| RunResult::new(spec, timeline.log())))
}
