//! The library on several ranks. This needs Open MPI's `mpirun`.

use std::process::Command;

use life_core::engines::{Cluster, EngineKind};
use life_core::soups::Soup;
use life_core::{ErrorKind, Monitor, Pattern, Settings, Simulation};

/// Shared memory between ranks, loopback to the launcher, and a limit that turns a hang into a failure.
const LAUNCH: &str = "--allow-run-as-root --oversubscribe --bind-to none --timeout 120 \
    --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo -n 3";

/// Outside a job, this test starts one in which it runs itself.
#[test]
fn a_split_grid_can_be_edited() {
    if std::env::var_os("OMPI_COMM_WORLD_RANK").is_some() {
        Cluster::lead(&Monitor::new(), edit_and_compare).unwrap();
        return;
    }
    let mut mpirun = Command::new("mpirun");
    mpirun.args(LAUNCH.split_whitespace()).arg(std::env::current_exe().unwrap());
    let done = mpirun.args(["--exact", "cluster::a_split_grid_can_be_edited"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&done.stdout).matches("1 passed").count(), 3, "{done:?}");
}

fn edit_and_compare(cluster: &Cluster) {
    let under = |rule: &'static str| move |pattern: Pattern| Ok(pattern.with_rule(rule.parse()?));
    let soup = under("B3/S23:T900,900")(Soup::new(900, 900).pattern().unwrap()).unwrap();
    let mut settings = Settings::default();
    (settings.engine, settings.limits.max_memory) = (EngineKind::Dense, 64 << 20);
    let mut split = cluster.split(&soup, &settings).unwrap().unwrap();
    let mut alone = Simulation::with_settings(soup, settings).unwrap();
    let mut check = |edit: &dyn Fn(&mut Simulation), stays_split: bool| {
        for simulation in [&mut split, &mut alone] {
            edit(simulation);
            simulation.advance(20).unwrap();
        }
        assert!(split.snapshot().unwrap().same_cells(&alone.snapshot().unwrap()).unwrap());
        assert_eq!(split.memory() < alone.memory() / 2, stays_split);
    };
    check(&|simulation| (-3..3).for_each(|x| simulation.set_cell(x, 440, true).unwrap()), true);
    check(&|simulation| simulation.edit(under("B36/S23:P1000,950")).unwrap(), true);
    let too_large = under("B3/S23:T900000,900000");
    check(
        &|simulation| assert_eq!(simulation.edit(too_large).unwrap_err().kind(), ErrorKind::OutOfMemory),
        true,
    );
    check(&|simulation| simulation.edit(under("B3/S23:K1000*,950")).unwrap(), false);
}
