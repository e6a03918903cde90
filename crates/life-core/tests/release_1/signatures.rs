//! The type of every function and field. To compile is to pass.

#![allow(clippy::type_complexity)]

use std::io::{Empty, Sink};
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use life_core::{
    AnalysisOptions, BitmapSize, Builtin, Census, Count, Ending, EngineKind, Error, ErrorKind, Find, Format,
    Haul, Identity, InstructionSet, Int, Kind, Limit, Loaded, LongLived, Monitor, ObjectCount, Pattern,
    ReadOptions, Rect, Resize, Result, Rule, SearchOptions, Settings, Simulation, Soup, Transform, Viewport,
};

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;
const _: fn(Result<u8, bool>) -> std::result::Result<u8, bool> = |result| result;
const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(&Error) -> Option<u64> = Error::line;

const _: Int = Int::ZERO;
const _: fn(u32) -> Int = Int::power_of_two;
const _: fn(&Int, u32) -> Int = Int::pow;
const _: fn(&Int, &Int) -> Option<(Int, Int)> = Int::div_mod;
const _: [fn(&Int) -> bool; 2] = [Int::is_zero, Int::is_negative];
const _: fn(&Int) -> u64 = Int::bits;
const _: fn(&Int) -> Option<i64> = Int::to_i64;
const _: fn(&Int) -> Option<u64> = Int::to_u64;
const _: fn(&Int) -> f64 = Int::to_f64;
const _: fn(&str) -> Result<Int> = life_core::parse_count;
const _: fn() -> u64 = life_core::default_memory_limit;

const _: fn(i32, i64, u64, Int) -> Rect = Rect::new;
const _: [fn(&Rect) -> Int; 2] = [Rect::right, Rect::bottom];
const _: fn(&Rect, &Rect) -> bool = Rect::contains;
const _: fn(&Rect, &Rect) -> Rect = Rect::union;
const _: fn(&Rect, &Rect) -> Option<Rect> = Rect::intersection;

const _: fn(&Rule) -> (Option<u64>, Option<u64>) = Rule::grid_size;

const _: fn(Vec<(i64, i64)>) -> Result<Pattern> = Pattern::from_cells;
const _: fn(&Pattern) -> &Rule = Pattern::rule;
const _: fn(&Pattern) -> &Int = Pattern::generation;
const _: fn(&Pattern) -> Option<&str> = Pattern::name;
const _: fn(&Pattern) -> &[String] = Pattern::comments;
const _: fn(&Pattern) -> bool = Pattern::is_empty;
const _: fn(&Pattern) -> Int = Pattern::population;
const _: fn(&Pattern) -> Option<Rect> = Pattern::bounds;
const _: fn(&Pattern) -> u64 = Pattern::memory;
const _: fn(&Pattern, i64, Int) -> bool = Pattern::is_alive;
const _: fn(&Pattern) -> Result<Box<dyn Iterator<Item = (i64, i64)> + Send + Sync + '_>> =
    |pattern| Ok(Box::new(pattern.live_cells()?));
const _: fn(&Pattern, &Pattern) -> Result<bool> = Pattern::same_cells;
const _: fn(&Pattern, &Viewport) -> Vec<u8> = Pattern::draw;
const _: fn(&Pattern, i64, Int) -> Option<(u32, bool)> = Pattern::fate;
const _: fn(Pattern, Rule) -> Pattern = Pattern::with_rule;
const _: fn(Pattern, Int) -> Pattern = Pattern::with_generation;
const _: fn(Pattern, &str) -> Pattern = Pattern::with_name;
const _: fn(Pattern, Vec<String>) -> Pattern = Pattern::with_comments;
const _: fn(&Pattern, i64, Int, bool) -> Result<Pattern> = Pattern::with_cell;
const _: fn(&Pattern, i64, Int) -> Pattern = Pattern::translated;
const _: fn(&Pattern) -> Pattern = Pattern::centred;
const _: fn(&Pattern, Transform) -> Result<Pattern> = Pattern::transformed;
const _: [fn(&Pattern, &Pattern) -> Result<Pattern>; 2] = [Pattern::union, Pattern::difference];
const _: [fn(&Pattern, &Rect) -> Result<Pattern>; 2] = [Pattern::cropped, Pattern::cleared];
const _: fn(&Pattern) -> Result<Pattern> = Pattern::cropped_to_grid;
const _: fn(&Pattern) -> Result<String> = Pattern::to_rle;
const _: fn(i64, Int, u16, u16, u32) -> Viewport = Viewport::new;

const _: fn(u64, u64) -> Soup = Soup::new;
const _: [fn(Soup, u64) -> Soup; 2] = [Soup::with_seed, Soup::with_max_memory];
const _: fn(Soup, f64) -> Soup = Soup::with_density;
const _: fn(&Soup) -> Rect = Soup::area;
const _: fn(&Soup) -> Result<Pattern> = Soup::pattern;
const _: fn(&Soup, &Rect) -> Result<Pattern> = Soup::part;

const _: fn() -> &'static [Builtin] = life_core::builtins;
const _: fn(&str) -> Option<&'static Builtin> = life_core::builtin;
const _: [fn(&Builtin) -> &'static str; 3] = [Builtin::name, Builtin::description, Builtin::credit];
const _: fn(&Builtin) -> String = Builtin::behaviour;
const _: fn(&Builtin) -> Pattern = Builtin::pattern;

const _: fn(&str) -> Option<Format> = Format::from_extension;
const _: fn(&[u8]) -> Option<Format> = Format::detect;
const _: fn(Format) -> &'static str = Format::title;
const _: fn(Empty, &ReadOptions) -> Result<Loaded> = life_core::read;
const _: fn(&Pattern, Format, Sink) -> Result<()> = life_core::write;
const _: fn(&Pattern, Format, Sink, u64) -> Result<()> = life_core::write_within;
const _: fn(&Pattern, Format) -> Result<Vec<String>> = life_core::check_write;

const _: fn(Pattern) -> Result<Simulation> = Simulation::new;
const _: fn(Pattern, Settings) -> Result<Simulation> = Simulation::with_settings;
const _: fn(&mut Simulation, Int) -> Result<()> = Simulation::advance;
const _: fn(&mut Simulation, Int, Duration) -> Result<Int> = Simulation::advance_for;
const _: fn(&Simulation) -> &Int = Simulation::generation;
const _: fn(&Simulation) -> &Rule = Simulation::rule;
const _: fn(&Simulation) -> Int = Simulation::population;
const _: fn(&Simulation) -> Option<Rect> = Simulation::bounds;
const _: fn(&mut Simulation) -> Result<Pattern> = Simulation::snapshot;
const _: fn(&mut Simulation, i64, Int, bool) -> Result<()> = Simulation::set_cell;
const _: fn(&mut Simulation, Box<dyn FnOnce(Pattern) -> Result<Pattern>>) -> Result<()> = Simulation::edit;
const _: fn(&Simulation) -> EngineKind = Simulation::engine;
const _: fn(&Simulation) -> u64 = Simulation::memory;
const _: fn(&Simulation) -> Monitor = Simulation::monitor;
const _: fn(&Simulation) -> Option<BitmapSize> = Simulation::bitmap_size;
const _: fn() -> Vec<InstructionSet> = InstructionSet::available;
const _: fn(f64) -> Resize = Resize::Factor;

const _: fn() -> Monitor = Monitor::new;
const _: [fn(&Monitor); 2] = [Monitor::cancel, Monitor::resume];
const _: fn(&Monitor) -> bool = Monitor::is_cancelled;
const _: fn(&Monitor) -> Int = Monitor::generation;
const _: [fn(&Monitor) -> u64; 2] = [Monitor::memory, Monitor::soups];

const _: fn(&Pattern, &AnalysisOptions) -> Result<Identity> = life_core::identify;
const _: fn(&Identity) -> Option<String> = Identity::speed;
const _: fn(&Pattern, &AnalysisOptions) -> Result<Census> = life_core::census;
const _: fn(&str, Range<u64>, &SearchOptions) -> Result<Haul> = life_core::search;
const _: fn(&str) -> Pattern = life_core::soup_by_id;

/// Running these needs an MPI job, which the program's own MPI tests start.
#[cfg(feature = "mpi")]
const _: () = {
    use life_core::Cluster;

    let _: fn(&Monitor, Box<dyn FnOnce(&Cluster) -> u8>) -> Result<Option<u8>> = Cluster::lead;
    let _: fn(&Cluster) -> usize = Cluster::ranks;
    let _: fn(&Cluster, &Pattern, &Settings) -> Result<Option<Simulation>> = Cluster::split;
    let _: fn(&Cluster, Soup, &Pattern, &Settings) -> Result<Option<Simulation>> = Cluster::split_soup;
    let _: fn(&Cluster, &str, Range<u64>, &SearchOptions) -> Result<Haul> = Cluster::search;
};

/// Moves each field out of its struct, as its type.
macro_rules! fields {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
        const _: fn($name) -> ($($type,)*) = |$name { $($field,)* .. }| ($($field,)*);
    )*};
}

fields! {
    Viewport { x: Int, y: Int, width: u16, height: u16, scale: u32 }
    ReadOptions { rule: Option<Rule>, max_memory: u64, monitor: Monitor }
    Loaded { pattern: Pattern, format: Format, warnings: Vec<String> }
    Settings {
        engine: EngineKind, threads: usize, max_memory: u64, instruction_set: InstructionSet, count: Count,
        resize: Resize, monitor: Monitor
    }
    BitmapSize { width: u64, height: u64, resizes: u64 }
    AnalysisOptions {
        max_generations: u64, max_population: u64, max_time: Option<Duration>, settings: Settings
    }
    Identity {
        kind: Kind, period: Option<u64>, displacement: Option<(i64, i64)>,
        population: Option<RangeInclusive<Int>>, heat: Option<f64>, apgcode: Option<String>,
        name: Option<&'static str>, census: Option<Census>
    }
    Census { ending: Ending, lifespan: Option<Int>, population: Option<Int>, objects: Vec<ObjectCount> }
    ObjectCount { apgcode: String, name: Option<&'static str>, count: u64 }
    SearchOptions { rule: Rule, max_generations: u64, max_population: u64, settings: Settings }
    Haul { soups: Range<u64>, objects: Vec<Find>, longest_lived: Vec<LongLived> }
    Find { apgcode: String, name: Option<&'static str>, count: u64, samples: Vec<String> }
    LongLived { id: String, lifespan: u64 }
}

// Rect is the one type that clients can build and take apart whole, so it can never gain a field.
const _: fn([Int; 4]) -> Rect = |[x, y, width, height]| Rect { x, y, width, height };
const _: fn(Rect) -> [Int; 4] = |Rect { x, y, width, height }| [x, y, width, height];

const _: fn(Ending) -> Option<(Limit, Int, bool)> = |ending| match ending {
    Ending::Unknown { limit, generation, growing, .. } => Some((limit, generation, growing)),
    _ => None,
};

/// Clients can cast a plain variant to its place in the list, so new variants go at the end.
macro_rules! variants {
    ($($name:ident { $($variant:ident),* })*) => {$(
        const _: () = {
            let (places, mut place) = ([$($name::$variant as usize),*], 0);
            while place < places.len() {
                assert!(places[place] == place, "a variant has moved: add new ones at the end");
                place += 1;
            }
        };
    )*};
}

variants! {
    Count { Popcount, Table }
    EngineKind { Auto, Bitmap, Dense, Tiles, HashLife, Gpu }
    ErrorKind { Invalid, Unsupported, OutOfMemory, TooLarge, Cancelled, Io }
    Format { Rle, Macrocell, Plaintext, Life105, Life106, Text, Apgcode, MCell }
    InstructionSet { Portable, Neon, Avx2, Avx512 }
    Kind { Empty, StillLife, Oscillator, Spaceship, Gun, Puffer, Settles, Unknown }
    Limit { Generations, Population, Time, Memory }
    Transform { FlipLeftRight, FlipTopBottom, RotateClockwise, RotateAnticlockwise }
}
