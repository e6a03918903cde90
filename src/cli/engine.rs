//! The options that choose and tune an engine.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::Settings;
use life_core::engines::{BitmapOptions, EngineKind, InstructionSet, NeighbourCounter, Resize};

use super::messages::warn;
use super::parse;
use super::source::LoadOptions;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Engine (the result never depends on these)")]
pub struct EngineArgs {
    /// The algorithm; auto measures which is fastest as the run goes
    #[arg(long, default_value = "auto", ignore_case = true, value_parser =
        PossibleValuesParser::new(["auto", "bitmap", "dense", "tiles", "hashlife", "gpu"])
            .try_map(|name| name.parse::<EngineKind>()))]
    engine: EngineKind,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<usize>)]
    threads: Option<usize>,

    /// The widest vector instructions to use [default: the best that the processor has]
    #[arg(long, value_name = "SET", ignore_case = true, value_parser = parse::instruction_set())]
    simd: Option<InstructionSet>,

    /// Which graphics adapter to use, from 0; a number that none has lists them [default: the best that
    /// CUDA_VISIBLE_DEVICES allows]
    #[arg(long, value_name = "INDEX", value_parser = parse::small_count::<usize>)]
    adapter: Option<usize>,

    /// How the bitmap engine counts neighbours [default: popcount]
    #[arg(long, value_name = "METHOD", value_parser = PossibleValuesParser::new(["popcount", "table"])
        .map(|name| if name == "table" { NeighbourCounter::Table } else { NeighbourCounter::Popcount }))]
    count: Option<NeighbourCounter>,

    /// How the bitmap engine's array grows and shrinks [default: 1.5]
    #[arg(long, value_name = "tight|FACTOR", value_parser = parse::resize)]
    resize: Option<Resize>,
}

impl EngineArgs {
    pub fn settings(&self, load: &LoadOptions) -> Settings {
        if self.engine != EngineKind::Bitmap && (self.count.is_some() || self.resize.is_some()) {
            warn("--count and --resize have no effect without --engine bitmap");
        }
        let may_use_gpu =
            self.engine == EngineKind::Gpu || self.engine == EngineKind::Auto && cfg!(feature = "gpu");
        if self.adapter.is_some() && !may_use_gpu {
            warn("--adapter has no effect without --engine gpu");
        }
        let usual = load.settings();
        Settings {
            engine: self.engine,
            threads: self.threads.unwrap_or(usual.threads),
            instruction_set: self.simd.unwrap_or(usual.instruction_set),
            adapter: self.adapter,
            bitmap: BitmapOptions {
                counter: self.count.unwrap_or_default(),
                resize: self.resize.unwrap_or_default(),
            },
            ..usual
        }
    }
}
