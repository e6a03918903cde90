//! The options that choose and tune an engine.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::Settings;
use life_core::engines::{Count, EngineKind, InstructionSet, Resize};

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
        .map(|name| if name == "table" { Count::Table } else { Count::Popcount }))]
    count: Option<Count>,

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
        let mut settings = load.settings();
        settings.adapter = self.adapter;
        settings.engine = self.engine;
        settings.threads = self.threads.unwrap_or(settings.threads);
        settings.instruction_set = self.simd.unwrap_or(settings.instruction_set);
        settings.count = self.count.unwrap_or_default();
        settings.resize = self.resize.unwrap_or_default();
        settings
    }
}
