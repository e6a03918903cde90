//! Reads and writes random soups as 10 MB and 100 MB of RLE, in memory: `cargo bench -p life-core --bench rle`.

use std::time::Instant;

use life_core::Result;
use life_core::files::{Format, ReadOptions, read, write};
use life_core::soups::Soup;

const REPEATS: usize = 3;

fn main() -> Result<()> {
    println!("{:>11} {:>8} {:>10} {:>10} {:>10}", "soup", "MB", "read MB/s", "write MB/s", "bits/cell");
    for side in [3_630, 11_480] {
        let soup = Soup::new(side, side).pattern()?;
        let mut file = Vec::new();
        let writing = best_seconds(|| {
            file.clear();
            write(&soup, Format::Rle, &mut file)
        })?;
        let reading = best_seconds(|| read(&*file, &ReadOptions::default()).map(drop))?;
        let loaded = read(&*file, &ReadOptions::default())?.pattern;
        assert!(loaded.same_cells(&soup)?);

        let megabytes = file.len() as f64 / 1e6;
        let (read_rate, write_rate) = (megabytes / reading, megabytes / writing);
        let bits = 8.0 * loaded.memory() as f64 / (side * side) as f64;
        println!(
            "{:>11} {megabytes:8.1} {read_rate:10.0} {write_rate:10.0} {bits:10.2}",
            format!("{side}x{side}")
        );
    }
    Ok(())
}

fn best_seconds(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    (0..REPEATS).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        work()?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}
