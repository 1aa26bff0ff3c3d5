//! A sweep of one setting of a world, or of the dose in an event.

use anyhow::{Result, anyhow, ensure};

use super::protocol::{Estimate, ExperimentPlan, Link, Outcome, Progress, Report, TextFile};
use super::words;
use crate::model::{Action, Event, MAX_TURNS, Model, Place, Preset};
use crate::simulation::Setup;
use crate::sweep::vary::Vary;
use crate::sweep::{Combination, MemorySweep, Plan, Quantity, Sample, Summary};
use crate::text::{CommandLine, with_commas};

const MOST_VALUES: usize = 100;
/// Every run's result is kept in the tab's memory.
const MOST_RUNS: u64 = 200_000;
/// It stands for the dose in an event.
const DOSE: &str = "{}";

pub struct Experiment {
    sweep: MemorySweep,
    /// The values or the doses, as they were asked for.
    values: Vec<String>,
}

fn parse_vary(name: &str, values: &str) -> Result<Vary> {
    format!("{name}={values}").parse().map_err(|fault: String| anyhow!(fault))
}

/// The model's events, and a release just after the last turn. With that to come, a run goes on even
/// when all its creatures have died, so that every mean is over the same turns.
fn events_to_the_end(model: &Model, turns: u64) -> String {
    let release = Event {
        name: Some("Keeps every run going".to_owned()),
        ..Event::once((turns + 1).min(MAX_TURNS), Action::Release(0, 1, Place::Anywhere))
    };
    let texts = model.events.iter().chain([&release]).map(|event| model.event_text(event));
    // A comma would end a value of `--vary`, and a plus means the same in a list.
    texts.collect::<Vec<_>>().join("; ").replace(", ", "+")
}

fn dosed(others: &str, events: &str, doses: &[String]) -> Result<Vary> {
    let with_dose = |dose: &String| format!("{others}; {}", events.replace(DOSE, dose));
    let vary = parse_vary("event", &Vec::from_iter(doses.iter().map(with_dose)).join(","))?;
    ensure!(vary.values.len() == doses.len(), "an event with a dose cannot have a comma in it");
    Ok(vary)
}

impl Experiment {
    pub fn new(plan: ExperimentPlan) -> Result<Self> {
        let ExperimentPlan { mut link, vary: varied, values, runs, turns, from, measures } = plan;
        let is_dose = varied.contains(DOSE);
        let asked = parse_vary(if is_dose { "dose" } else { &varied }, &values)?;
        let all_runs = runs.saturating_mul(asked.values.len() as u64);
        ensure!(
            asked.values.len() <= MOST_VALUES && (1..=MOST_RUNS).contains(&all_runs),
            "this page can try {MOST_VALUES} values, and from 1 to {} runs in all",
            with_commas(MOST_RUNS)
        );
        ensure!(from < turns, "the runs must go on past turn {from}, from which they are counted");
        // Runs that stopped at different turns could not be compared.
        link.set("keep_going", "true");
        link.0.extend(measures.into_iter().map(|name| ("measure".to_owned(), name)));
        let base = link.setup()?.conditions;
        let events = events_to_the_end(&base.model, turns);
        link.remove("events");
        link.set("event", &events);
        let mut values = asked.values.clone();
        let mut vary = asked;
        if is_dose {
            values.iter_mut().for_each(|dose| *dose = dose.trim_end_matches('%').trim().to_owned());
            vary = dosed(&events, &varied, &values)?;
        }
        link.remove(&vary.name);
        let setups_of = |link: &Link| -> Result<Vec<Setup>> {
            let setup = |value: &String| link.clone().with(&vary.name, value).setup();
            let setups = vary.values.iter().map(setup).collect::<Result<_>>();
            setups.map_err(|error| anyhow!(words::with_label(&base.model, format!("{error:#}"))))
        };
        let mut setups = setups_of(&link)?;
        // A change of engine could itself change a result.
        if setups.iter().any(|setup| setup.conditions.engine != setups[0].conditions.engine) {
            link.set("engine", "general");
            setups = setups_of(&link)?;
        }
        let start = link
            .get("preset")
            .and_then(|name| Preset::named(name).ok())
            .map_or(String::new(), |preset| format!("preset {}", preset.name));
        let combination = |(value, setup): (&String, &Setup)| {
            Combination::new(vec![value.clone()], setup, start.clone())
        };
        let command = link.add_to(CommandLine::new("greenfly sweep"), &Plan::model_file_name(0));
        let command =
            command.option("vary", &vary.text).option("runs", runs).option("turns", turns);
        let plan = Plan {
            command: if from > 0 { command.option("burn-in", from) } else { command }.to_string(),
            seed: base.seed,
            runs,
            turns,
            burn_in: from,
            varied: vec![vary.name.clone()],
            combinations: vary.values.iter().zip(&setups).map(combination).collect(),
            model_files: link.get("model").map(str::to_owned).into_iter().collect(),
            ..Plan::default()
        };
        Ok(Self { sweep: MemorySweep::new(plan, setups), values })
    }

    /// Plays more runs, and reports once `runs` of them are finished, or else all.
    pub fn advance(
        &mut self,
        runs: Option<u64>,
        should_pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<Progress> {
        let planned = self.sweep.plan.total_runs();
        let wanted = runs.unwrap_or(planned).min(planned);
        self.sweep.advance(wanted, should_pause)?;
        let finished = self.sweep.finished_runs();
        let report = (finished >= wanted).then(|| self.report()).transpose()?;
        Ok(Progress { finished, planned, report })
    }

    fn report(&self) -> Result<Report> {
        let (plan, report) = (&self.sweep.plan, self.sweep.report()?);
        let models = plan.model_files.iter().map(|text| (Plan::model_file_name(0), text.clone()));
        let files = report.files.into_iter().map(|(name, text)| (name.to_owned(), text));
        let survival = vec![Quantity::Extinction, Quantity::Lifetime];
        let quantities = [Quantity::abundances(plan), Quantity::measures(plan), survival].concat();
        // The page has a box for the runs and one for the doses, and no flags or events.
        let for_pupil = |text: &String| {
            let doses = plan.combinations.iter().zip(&self.values);
            doses.fold(
                text.replace("raise --runs", "try more runs"),
                |text, (combination, dose)| {
                    let event = format!("the event “{}”", combination.values[0]);
                    text.replace(&event, &format!("a dose of {dose}"))
                },
            )
        };
        Ok(Report {
            values: self.values.clone(),
            outcomes: quantities.iter().map(|one| outcome(plan, &report.summaries, one)).collect(),
            sentences: report.sentences.iter().map(for_pupil).collect(),
            files: files.chain(models).map(|(name, text)| TextFile { name, text }).collect(),
        })
    }
}

fn outcome(plan: &Plan, summaries: &[Summary], quantity: &Quantity) -> Outcome {
    let samples = quantity.samples(summaries);
    let estimate = |sample: &Sample| {
        let estimate = quantity.estimate(sample);
        Estimate {
            value: estimate.map(|estimate| estimate.value),
            // An interval around a lower bound would claim too much.
            interval: estimate
                .and_then(|known| known.interval)
                .filter(|_| sample.censored_runs == 0),
            words: quantity.estimate_in_words(sample),
        }
    };
    Outcome {
        name: match quantity {
            Quantity::Count(series) | Quantity::Density(series) => series.name.clone(),
            Quantity::Measure(measure) => measure.name.clone(),
            Quantity::Lifetime => "lifetime".to_owned(),
            Quantity::Extinction | Quantity::Ending(_) => "extinction".to_owned(),
        },
        title: quantity.title(),
        unit: quantity.unit().to_owned(),
        caption: quantity.caption(plan, &Sample::total(&samples)),
        estimates: samples.iter().map(estimate).collect(),
    }
}
