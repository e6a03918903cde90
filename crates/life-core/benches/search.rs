//! Soups a second, on one thread and on two: `cargo bench -p life-core --bench search`.

use std::time::Instant;

use life_core::{InstructionSet, Result, SearchOptions, search};

const SOUPS: u64 = 50_000;
const ROUNDS: usize = 3;

fn main() -> Result<()> {
    println!("B3/S23, {SOUPS} soups a thread, best of {ROUNDS}");
    // The slower instruction sets show what a processor without the best one would do.
    for set in InstructionSet::available().into_iter().rev().take(2) {
        let (one, two) = (rate(set, 1)?, rate(set, 2)?);
        println!("{set:8} {one:7.0} soups/s on one thread, {two:7.0} on two ({:.2}x)", two / one);
    }
    Ok(())
}

fn rate(set: InstructionSet, threads: usize) -> Result<f64> {
    let mut options = SearchOptions::default();
    (options.settings.instruction_set, options.settings.threads) = (set, threads);
    let soups = SOUPS * threads as u64;
    (0..ROUNDS).try_fold(0.0, |best: f64, _| {
        let start = Instant::now();
        search("bench", 0..soups, &options)?;
        Ok(best.max(soups as f64 / start.elapsed().as_secs_f64()))
    })
}
