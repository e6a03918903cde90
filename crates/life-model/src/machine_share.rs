//! The part of its machine that a process has, when a launcher has started several there.
//!
//! A launcher may bind each rank to cores of its own, or let all roam over those of the job. Either way the
//! job's cores are divided among the ranks. This needs no MPI, so it holds for a farm of separate runs too.

use std::sync::OnceLock;

/// Where Open MPI, MPICH, MVAPICH and Cray's launchers give the number of ranks on this machine.
const LOCAL_RANKS: [&str; 4] =
    ["OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "MV2_COMM_WORLD_LOCAL_SIZE", "PMI_LOCAL_SIZE"];

/// What the launcher says. Outside one, all is `None`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MachineShare {
    ranks_here: Option<usize>,
    ranks_in_job: Option<usize>,
    /// Slurm's count of the job's cores on this machine.
    job_cores: Option<usize>,
    cores_per_task: Option<usize>,
}

impl MachineShare {
    pub fn get() -> Self {
        static SHARE: OnceLock<MachineShare> = OnceLock::new();
        *SHARE.get_or_init(|| Self::read(|name| std::env::var(name).ok()))
    }

    fn read(variable: impl Fn(&str) -> Option<String>) -> Self {
        let number = |name: &str| variable(name)?.parse().ok();
        let count = |name: &str| number(name).filter(|&count| count > 0);
        let slurm_tasks =
            || tasks_on_node(&variable("SLURM_STEP_TASKS_PER_NODE")?, number("SLURM_NODEID").unwrap_or(0));
        Self {
            ranks_here: LOCAL_RANKS.into_iter().find_map(count).or_else(slurm_tasks),
            ranks_in_job: ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"]
                .into_iter()
                .find_map(count),
            job_cores: count("SLURM_CPUS_ON_NODE"),
            cores_per_task: count("SLURM_CPUS_PER_TASK"),
        }
    }

    /// The same, with the ranks on this machine as MPI counts them.
    pub fn among(self, ranks: usize) -> Self {
        Self { ranks_here: Some(ranks), ..self }
    }

    /// The processes that are known to share this machine's memory.
    pub fn ranks(self) -> usize {
        self.ranks_here.unwrap_or(1)
    }

    /// The threads that this process can keep busy without crowding the others.
    pub fn threads(self) -> usize {
        if self == Self::default() { own_cores() } else { self.divide(own_cores(), cores_before_binding()) }
    }

    /// Whether no other rank runs on this one's cores. If one does, both would pin threads to the same ones.
    pub fn has_own_cores(self) -> bool {
        self == Self::default() || self.threads() == own_cores()
    }

    /// `unbound` is the cores that the launcher had, if it gave this process fewer.
    fn divide(self, own: usize, unbound: Option<usize>) -> usize {
        // Where the launcher does not say who is here, too few threads cost less than too many.
        let ranks = self.ranks_here.or(self.ranks_in_job).unwrap_or(1);
        let fair = self.job_cores.or(unbound).unwrap_or(own) / ranks;
        fair.min(self.cores_per_task.unwrap_or(own)).clamp(1, own)
    }
}

/// The cores on which this process may run.
pub fn own_cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

#[cfg(target_os = "linux")]
fn cores_before_binding() -> Option<usize> {
    use rustix::thread::{Pid, sched_getaffinity};
    let cores = |process: u32| Some(sched_getaffinity(Pid::from_raw(process as i32)).ok()?.count() as usize);
    let (own, parent) = (cores(std::process::id())?, cores(std::os::unix::process::parent_id())?);
    (parent > own).then_some(parent)
}

#[cfg(not(target_os = "linux"))]
fn cores_before_binding() -> Option<usize> {
    None
}

/// Slurm writes 2, 2, 2 and 1 tasks as `2(x3),1`.
fn tasks_on_node(list: &str, mut node: usize) -> Option<usize> {
    for entry in list.split(',') {
        let (tasks, nodes) = entry.trim_end_matches(')').split_once("(x").unwrap_or((entry, "1"));
        match node.checked_sub(nodes.parse().ok()?) {
            Some(later) => node = later,
            None => return tasks.parse().ok().filter(|&tasks| tasks > 0),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(variables: &str) -> MachineShare {
        let value =
            |name: &str| variables.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        MachineShare::read(|name| value(name).map(String::from))
    }

    #[test]
    fn ranks_divide_the_cores_of_their_job() {
        for (variables, own, unbound, threads) in [
            ("", 64, None, 64),
            ("OMPI_COMM_WORLD_LOCAL_SIZE=4 OMPI_COMM_WORLD_SIZE=400", 16, None, 4),
            ("MPI_LOCALNRANKS=4", 16, Some(64), 16),
            ("MPI_LOCALNRANKS=4", 32, Some(64), 16),
            ("MPI_LOCALNRANKS=2", 1, Some(64), 1),
            ("MPI_LOCALNRANKS=9", 2, None, 1),
            ("MPI_LOCALNRANKS=0 PMI_SIZE=4", 16, None, 4),
            ("SLURM_CPUS_PER_TASK=8", 64, None, 8),
            ("SLURM_STEP_TASKS_PER_NODE=4 SLURM_CPUS_ON_NODE=16", 16, Some(64), 4),
            ("SLURM_STEP_TASKS_PER_NODE=4 SLURM_CPUS_ON_NODE=64 SLURM_CPUS_PER_TASK=16", 16, None, 16),
            ("SLURM_STEP_TASKS_PER_NODE=1(x16) SLURM_NODEID=15 PMI_SIZE=16", 64, None, 64),
        ] {
            assert_eq!(share(variables).divide(own, unbound), threads, "{variables}");
        }
    }

    #[test]
    fn ranks_that_share_cores_do_not_pin() {
        assert!(share("").has_own_cores() && share("MPI_LOCALNRANKS=1").has_own_cores());
        assert_eq!(share("MPI_LOCALNRANKS=9999").has_own_cores(), own_cores() == 1);
    }

    #[test]
    fn slurm_lists_the_tasks_of_each_node() {
        let tasks = [0, 2, 3, 4, 6].map(|node| tasks_on_node("2(x3),1,5(x2)", node));
        assert_eq!(tasks, [Some(2), Some(2), Some(1), Some(5), None]);
        assert_eq!(["", "0", "2(x", "many"].map(|list| tasks_on_node(list, 0)), [None; 4]);
    }
}
