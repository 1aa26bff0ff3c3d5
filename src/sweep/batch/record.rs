//! A run's result as named fields, which is how journals keep it from format 3 on.
//!
//! A header lists the fields' names. A record has those fields in that order, each as a count and
//! then that many numbers. A reader passes over a field that it does not know, and leaves empty
//! one that the header lacks, so a new field needs no new format.

use crate::formats::binary::{Reader, Writer};
use crate::sweep::plan::Plan;
use crate::sweep::result::{Measured, RunResult};

/// A header starts with this, where a record has a count and an older format a run's number.
const HEADER_MARK: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Run,
    Turns,
    Last,
    Sums,
    BurnInSums,
    ExtinctTurns,
    Cycle,
    Trace,
    Rows,
    /// The last value of the plan's measure with this index.
    MeasureLast(usize),
    MeasureRows(usize),
}

/// The fields that this program writes for a sweep with these measures, with their stored names.
fn named_fields(measures: &[String]) -> impl Iterator<Item = (String, Field)> {
    let fixed = [
        ("run", Field::Run),
        ("turns", Field::Turns),
        ("last", Field::Last),
        ("sums", Field::Sums),
        ("burn_in_sums", Field::BurnInSums),
        ("extinct_turns", Field::ExtinctTurns),
        ("cycle", Field::Cycle),
        ("trace", Field::Trace),
        ("rows", Field::Rows),
    ];
    let of_measures = measures.iter().enumerate().flat_map(|(index, name)| {
        [
            (format!("last {name}"), Field::MeasureLast(index)),
            (format!("rows {name}"), Field::MeasureRows(index)),
        ]
    });
    fixed.into_iter().map(|(name, field)| (name.to_owned(), field)).chain(of_measures)
}

/// The order of the fields in a record. One that this program does not know is `None`.
#[derive(PartialEq)]
pub struct Layout(Vec<Option<Field>>);

pub fn header(measures: &[String]) -> Vec<u8> {
    let mut out = Writer::default();
    out.number(HEADER_MARK);
    named_fields(measures).for_each(|(name, _)| _ = out.text(&name));
    out.0
}

impl Layout {
    /// The layout that [`header`] describes.
    pub fn current(measures: &[String]) -> Self {
        Self(named_fields(measures).map(|(_, field)| Some(field)).collect())
    }

    /// It is `None` if the bytes are not a header.
    pub fn from_header(bytes: &[u8], measures: &[String]) -> Option<Self> {
        let (mut input, mut fields) = (Reader::new(bytes), Vec::new());
        input.number::<u64>().filter(|&mark| mark == HEADER_MARK)?;
        let known: Vec<(String, Field)> = named_fields(measures).collect();
        while let Some(stored) = input.text() {
            fields.push(known.iter().find(|(name, _)| name == stored).map(|(_, field)| *field));
        }
        Some(Self(fields))
    }

    pub fn encode(&self, result: &RunResult) -> Vec<u8> {
        let mut out = Writer::default();
        for field in &self.0 {
            let measured = |index: usize| result.measures.get(index).into_iter();
            match *field {
                None => write::<u64>(&mut out, &[]),
                Some(Field::Run) => write(&mut out, &[result.run]),
                Some(Field::Turns) => write(&mut out, &[result.turns]),
                Some(Field::Last) => write(&mut out, &result.last),
                Some(Field::Sums) => write(&mut out, &result.sums),
                Some(Field::BurnInSums) => write(&mut out, &result.burn_in_sums),
                Some(Field::ExtinctTurns) => {
                    let turns = result.extinct_turns.iter();
                    let stored = turns.map(|turn| turn.map_or(0, |turn| turn + 1));
                    write(&mut out, &stored.collect::<Vec<_>>());
                }
                Some(Field::Cycle) => {
                    let stored = result.cycle.into_iter().flatten().map(i64::cast_unsigned);
                    write(&mut out, &stored.collect::<Vec<_>>());
                }
                Some(Field::Trace) => write(&mut out, &result.trace),
                Some(Field::Rows) => write(&mut out, &result.rows),
                Some(Field::MeasureLast(index)) => {
                    write_reals(&mut out, measured(index).map(|measured| &measured.last));
                }
                Some(Field::MeasureRows(index)) => {
                    write_reals(&mut out, measured(index).flat_map(|measured| &measured.rows));
                }
            }
        }
        out.0
    }

    /// It is `None` if the record does not fit the plan.
    pub fn decode(&self, bytes: &[u8], plan: &Plan) -> Option<RunResult> {
        let input = &mut Reader::new(bytes);
        let measures = vec![Measured::default(); plan.measures.len()];
        let mut result = RunResult { measures, ..RunResult::default() };
        for field in &self.0 {
            match *field {
                None => _ = read::<u64>(input)?,
                Some(Field::Run) => result.run = read(input)?.pop()?,
                Some(Field::Turns) => result.turns = read(input)?.pop()?,
                Some(Field::Last) => result.last = read(input)?,
                Some(Field::Sums) => result.sums = read(input)?,
                Some(Field::BurnInSums) => result.burn_in_sums = read(input)?,
                Some(Field::ExtinctTurns) => {
                    let stored = read::<u32>(input)?.into_iter();
                    result.extinct_turns = stored.map(|turn| turn.checked_sub(1)).collect();
                }
                Some(Field::Cycle) => {
                    let stored = <[u64; 2]>::try_from(read(input)?).ok();
                    result.cycle = stored.map(|cycle| cycle.map(u64::cast_signed));
                }
                Some(Field::Trace) => result.trace = read(input)?,
                Some(Field::Rows) => result.rows = read(input)?,
                Some(Field::MeasureLast(index)) => {
                    result.measures[index].last = read_reals(input)?.pop().flatten();
                }
                Some(Field::MeasureRows(index)) => result.measures[index].rows = read_reals(input)?,
            }
        }
        fits(&result, plan).then_some(result)
    }
}

fn fits(result: &RunResult, plan: &Plan) -> bool {
    let model = plan.model_of(result.run);
    let width = model.series_count();
    result.last.len() == width
        && result.sums.len() == width
        && result.burn_in_sums.len() == if plan.burn_in > 0 { width } else { 0 }
        && result.extinct_turns.len() == model.species.len()
        && result.trace.len().is_multiple_of(width)
        && result.rows.len() as u64 == plan.series_rows(result.turns.into()) * width as u64
}

fn write<T: Into<u64> + Copy>(out: &mut Writer, numbers: &[T]) {
    out.number(numbers.len() as u64).numbers(numbers);
}

fn read<T: TryFrom<u64>>(input: &mut Reader) -> Option<Vec<T>> {
    let count = input.number()?;
    input.list(count, Reader::number)
}

/// A real number is its IEEE 754 bytes in reverse, which makes whole numbers short. None is NaN.
fn write_reals<'a>(out: &mut Writer, values: impl Iterator<Item = &'a Option<f64>>) {
    let stored = values.map(|value| value.unwrap_or(f64::NAN).to_bits().swap_bytes());
    write(out, &stored.collect::<Vec<_>>());
}

fn read_reals(input: &mut Reader) -> Option<Vec<Option<f64>>> {
    let values = read::<u64>(input)?.into_iter().map(|bits| f64::from_bits(bits.swap_bytes()));
    Some(values.map(|value| value.is_finite().then_some(value)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sweep::plan::tests::plan;

    fn measuring(names: &[&str]) -> Plan {
        let measures = names.iter().map(|&name| name.to_owned()).collect();
        Plan { measures, series_step: Some(1), ..plan(1, 9) }
    }

    fn result() -> RunResult {
        RunResult {
            run: 7,
            turns: 1,
            last: vec![4, 0],
            sums: vec![9, 1],
            extinct_turns: vec![None, Some(0)],
            cycle: Some([5000, -250]),
            rows: vec![5, 1, 4, 0],
            measures: vec![
                Measured { last: Some(0.1), rows: vec![Some(0.0), Some(0.1)] },
                Measured { last: None, rows: vec![Some(3e9), None] },
            ],
            ..RunResult::default()
        }
    }

    #[test]
    fn fields_are_found_by_name_and_unknown_ones_are_passed_over() {
        let written = measuring(&["a", "b"]);
        let record = Layout::current(&written.measures).encode(&result());
        let read_for = |plan: &Plan| {
            Layout::from_header(&header(&written.measures), &plan.measures)?.decode(&record, plan)
        };
        assert_eq!(read_for(&written), Some(result()));
        let measures = vec![Measured::default(), result().measures.remove(1)];
        assert_eq!(read_for(&measuring(&["c", "b"])), Some(RunResult { measures, ..result() }));
    }

    #[test]
    fn a_record_that_is_cut_or_of_another_plan_is_refused() {
        let plan = measuring(&["a", "b"]);
        let layout = Layout::current(&plan.measures);
        let record = layout.encode(&result());
        assert!((0..record.len()).all(|end| layout.decode(&record[..end], &plan).is_none()));
        assert!(layout.decode(&record, &Plan { burn_in: 1, ..plan }).is_none());
        assert!(Layout::from_header(&record, &[]).is_none());
    }
}
