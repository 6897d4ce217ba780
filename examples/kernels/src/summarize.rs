//! Everyday Rust on the GPU: iterator chains, closures, enums, and structs going in and out.

use core::cmp::Ordering;

use cuda_device::{DisjointSlice, kernel};

/// Which samples count.
#[derive(Clone, Copy)]
pub enum Filter {
    All,
    LouderThan(u16),
    Between { low: i16, high: i16 },
}

impl Filter {
    fn accepts(self, sample: i16) -> bool {
        match self {
            Filter::All => true,
            Filter::LouderThan(level) => sample.unsigned_abs() > level,
            Filter::Between { low, high } => (low..=high).contains(&sample),
        }
    }
}

/// How to cut up and filter a signal.
#[derive(Clone, Copy)]
pub struct Query {
    /// The samples in a window. The last window may have fewer.
    pub window: u8,
    pub filter: Filter,
    /// Subtracted from each sample before its energy is taken.
    pub baseline: Option<i32>,
}

/// What the accepted samples of one window have in common.
#[derive(Clone, Copy)]
pub struct Summary {
    /// Where in the window the first of the largest samples is, or -1 if there is none.
    pub peak_at: i16,
    /// The sum of the squares.
    pub energy: i64,
    /// The steps up, less the steps down.
    pub trend: i32,
}

/// Summarizes each window of `signal`, with one thread for each window.
#[kernel]
pub fn summarize(query: Query, signal: &[i16], mut summaries: DisjointSlice<Summary>) {
    let Some((summary, index)) = summaries.get_mut_indexed() else { return };
    let window = signal.chunks(query.window.into()).nth(index.get()).unwrap_or_default();

    let accepted = || window.iter().copied().enumerate().filter(|&(_, sample)| query.filter.accepts(sample));
    let samples = || accepted().map(|(_, sample)| i64::from(sample));
    let baseline = query.baseline.map_or(0, i64::from);
    let direction = |(before, after): (i64, i64)| match after.cmp(&before) {
        Ordering::Less => -1,
        Ordering::Equal => 0,
        Ordering::Greater => 1,
    };

    *summary = Summary {
        peak_at: accepted()
            .rev()
            .max_by_key(|&(_, sample)| sample)
            .map_or(-1, |(position, _)| position as i16),
        energy: samples().map(|sample| (sample - baseline).pow(2)).sum(),
        trend: samples().zip(samples().skip(1)).map(direction).sum(),
    };
}
