//! How a simulation runs: the choices that users make and engines read.

mod bitmap;
mod engine_kind;

pub use bitmap::{BitmapOptions, NeighbourCounter, Resize};
pub use engine_kind::EngineKind;
use life_kernel::InstructionSet;
use life_model::limits::Limits;
use life_model::machine_share::{MachineShare, own_cores};

/// Choices that affect a simulation's speed and memory, and never its result.
///
/// Name the fields that you want to change, as in `Settings { threads: 1, ..Default::default() }`.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The engine. The default chooses, and changes its mind as the pattern evolves.
    pub engine: EngineKind,
    /// The most threads to use. The default, 0, means one for each core, or under an MPI launcher or
    /// Slurm, for each that falls to this process.
    pub threads: usize,
    /// Whether, on Linux, each thread that the library starts keeps to its own share of the cores. That makes short
    /// runs faster, in a program that has the cores to itself. The default is not to. It has no effect where a launcher
    /// has put other ranks on the same cores.
    pub pin_threads: bool,
    /// The memory is for the cells, the engine and its snapshots together.
    pub limits: Limits,
    /// Whether to keep back enough of that memory to take a snapshot and write it, so that a run which
    /// reaches the limit can still be saved. It then reaches the limit sooner. The default is not to.
    pub room_to_save: bool,
    /// The widest vector instructions to use. The default is the best that the processor has.
    pub instruction_set: InstructionSet,
    /// Which graphics adapter to use, by its place in the system's list, from 0. The default is the best one
    /// that `CUDA_VISIBLE_DEVICES` allows.
    /// If there is no such adapter, [`EngineKind::Gpu`] fails with an error that lists those there are.
    pub adapter: Option<usize>,
    /// The options of [`EngineKind::Bitmap`].
    pub bitmap: BitmapOptions,
    /// For tests, which are short and may have few cores: makes a rule's machine code almost at once, gives HashLife more
    /// threads than there are cores, and counts on the monitor the work that helpers take.
    #[doc(hidden)]
    pub stress: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: EngineKind::Auto,
            threads: 0,
            pin_threads: false,
            limits: Limits::default(),
            room_to_save: false,
            instruction_set: InstructionSet::best(),
            adapter: None,
            bitmap: BitmapOptions::default(),
            stress: false,
        }
    }
}

impl From<Limits> for Settings {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

impl Settings {
    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        // Threads far beyond the cores only wait for each other.
        if self.threads == 0 { MachineShare::get().threads() } else { self.threads.min(own_cores() + 4) }
    }
}
