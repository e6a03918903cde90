//! `--max-memory` holds for every command, and memory that the system refuses is a plain failure.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Stdio;

use crate::support::{Done, Folder};

const MIB: u64 = 1 << 20;

/// Runs `life` with its results thrown away, and gives its peak resident memory in bytes.
///
/// A process's peak starts from its parent's, and that of the tests is large. So a shell starts it, and
/// leaves it for us to adopt and wait for.
#[allow(unsafe_code)]
fn measure(folder: &Folder, arguments: &str) -> (Done, u64) {
    rustix::process::set_child_subreaper(Some(rustix::process::getpid())).unwrap();
    let script = format!("exec 3<&0; (read _ <&3; exec life {arguments} >/dev/null) & echo $!");
    let mut shell = folder.shell(&script).spawn().unwrap();
    let (gate, mut line) = (shell.stdin.take(), String::new());
    BufReader::new(shell.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    shell.wait().unwrap();
    drop(gate);
    let (mut done, pid, mut status) = (Done::from(shell), line.trim().parse().unwrap(), 0);
    // SAFETY: all zeros are a valid `rusage`, and both pointers are to live values of the right types.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::wait4(pid, &mut status, 0, &mut usage), pid);
        usage
    };
    done.status = libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status));
    (done, usage.ru_maxrss as u64 * 1024)
}

/// The bytes within 10% and 16 MiB of a limit of so many MiB.
fn tolerated(folder: &Folder, mebibytes: u64) -> u64 {
    // A release build takes 6 of those 16 MiB to do nothing. The build under test has more code to load.
    mebibytes * MIB * 11 / 10 + measure(folder, "info glider").1 + 10 * MIB
}

/// Runs `life` under a limit of so many MiB, and checks that it keeps to that.
#[track_caller]
fn capped(folder: &Folder, mebibytes: u64, arguments: &str) -> Done {
    let (done, peak) = measure(folder, &format!("{arguments} --max-memory {mebibytes}M"));
    assert!(peak <= tolerated(folder, mebibytes), "`{arguments}` took {} MiB: {done:?}", peak / MIB);
    done
}

#[track_caller]
fn fits(folder: &Folder, mebibytes: u64, arguments: &str) {
    capped(folder, mebibytes, arguments).ok();
}

#[track_caller]
fn is_refused(folder: &Folder, mebibytes: u64, arguments: &str) {
    capped(folder, mebibytes, arguments).ends_with(1, &["memory limit", "--max-memory"]);
}

/// For work that is near the limit, and may go either way.
#[track_caller]
fn fits_or_is_refused(folder: &Folder, mebibytes: u64, arguments: &str) {
    let done = capped(folder, mebibytes, arguments);
    if done.status != Some(0) {
        done.ends_with(1, &["memory limit", "--max-memory"]);
    }
}

#[test]
fn the_measure_is_of_the_command_alone() {
    let (folder, _ballast) = (Folder::new(), std::hint::black_box(vec![1u8; 64 << 20]));
    assert!(measure(&folder, "info glider").1 < 24 * MIB);
    assert!(measure(&folder, "info soup:16000x16000").1 > 16000 * 16000 / 8);
}

#[test]
fn soup_info_and_convert() {
    let folder = Folder::new();
    fits(&folder, 8, "soup 4000x4000 -o soup.rle");
    fits(&folder, 8, "convert soup.rle soup.cells");
    fits(&folder, 8, "info soup.cells --json");
    is_refused(&folder, 1, "info soup.rle");
    fits_or_is_refused(&folder, 24, "convert soup:12000x12000 soup.mc");
    is_refused(&folder, 8, "soup 30000x30000");
}

#[test]
fn info_with_megabytes_of_comments() {
    let folder = Folder::new();
    folder.write(
        "wordy.rle",
        format!("#C a line of quotes {}\n", "\"".repeat(80)).repeat(70_000) + "x = 3, y = 1\n3o!\n",
    );
    fits(&folder, 32, "info wordy.rle --json");
    let [plain, json] = ["info wordy.rle", "info wordy.rle --json"].map(|info| measure(&folder, info).1);
    assert!(plain.max(json) < measure(&folder, "convert wordy.rle -").1 + 4 * MIB);
}

#[test]
fn cropping_to_a_grid() {
    fits_or_is_refused(&Folder::new(), 48, "info soup:18000x18000 --rule B3/S23:T17001,17001");
}

#[test]
fn solving() {
    let folder = Folder::new();
    fits(&folder, 8, "solve --box 12x12 --all");
    fits(&folder, 16, "solve --parent soup:300x300 --back 3");
    fits(&folder, 32, "solve --parent soup:30x30 --back 3 --smallest --threads 4 --max-time 2");
    fits(&folder, 8, "solve --width 16 --period 5 --move 0,1 --symmetry flip-x --threads 4 --max-time 2");
}

#[test]
fn the_longest_range() {
    let folder = Folder::new();
    is_refused(&folder, 8, "run glider -g 1 --rule R500,C0,M1,S2..3,B3..3,NM");
    fits(&folder, 8, "run glider -g 0 --rule R500,C0,M1,S2..3,B3..3,NC");
    fits(&folder, 64, "run block -g 1 --threads 8 --rule R500,C0,M1,S4..4,B9..9,NM");
}

#[test]
fn compiling_a_table() {
    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(1));
    let line = |_| format!("1,{}\n", [(); 9].map(|()| rng.u8(..64).to_string()).join(","));
    let table = "@RULE Big\n@TABLE\nn_states:64\nneighborhood:Moore\nsymmetries:rotate4reflect\n".to_owned()
        + &String::from_iter((0..20_000).map(line));
    folder.write("Big.rule", &table);
    folder.write("names.rle", "x = 1, y = 1, rule = Big\nA!\n");
    folder.write("holds.rle", format!("x = 1, y = 1, rule = Big\nA!\n{table}"));
    folder.write("Long.rule", "# a remark\n".repeat(3_000_000));
    for arguments in [
        "info glider -r Big.rule",
        "search -r Big.rule",
        "info names.rle",
        "info holds.rle",
        "info glider -r Long.rule",
    ] {
        is_refused(&folder, 4, arguments);
    }
}

#[test]
fn run_with_rows_a_plot_and_files() {
    let folder = Folder::new();
    fits(&folder, 1, "run blinker -g 100,000 --every 1 --plot plot.svg");
    let run = "run soup:4000x4000 --rule B3/S23:T4000,4000 -g 2 --engine dense";
    fits(&folder, 16, &format!("{run} -o out.rle --checkpoint state.rle"));
    fits_or_is_refused(&folder, 12, &format!("{run} -o out.mc"));
}

#[test]
fn engines_on_awkward_shapes() {
    let folder = Folder::new();
    for (mebibytes, run) in [
        (32, "soup:2500000x1 -g 1"),
        (48, "soup:1x2500000 -g 1 --engine tiles"),
        (16, "soup:1x250000 -r B3/S23:T1,250000 -g 2 --engine tiles"),
        (48, "soup:12000x12000 -g 1"),
        (64, "soup:11000x11000 -g 1 --engine tiles -o out.mc"),
        (16, "soup:3000x3000 -r B2/S -g 10^9 --engine tiles"),
    ] {
        let done = capped(&folder, mebibytes, &format!("run {run}"));
        assert!(done.status == Some(0) || done.stderr.contains("--max-memory"), "{done:?}");
    }
}

#[test]
fn a_run_that_reaches_the_limit_saves_its_checkpoint() {
    let (folder, soup) = (Folder::new(), "soup:16x16 -r B2/S");
    for (engine, file) in [("auto", "c.mc"), ("tiles", "c.rle"), ("hashlife", "c.mc.gz")] {
        let run = format!("run {soup} -g 10^6 --engine {engine} --checkpoint {file}");
        capped(&folder, 1, &run).ends_with(1, &["memory limit", "the work is saved"]);
        let saved = folder.life(&format!("info {file} --json")).json();
        let again =
            folder.life(&format!("run {soup} -g {} --json", saved["generation"].as_str().unwrap())).json();
        assert!(saved["generation"] != "0" && saved["population"] == again["population"], "{saved}");
    }
}

#[test]
fn a_cache_that_is_too_small_is_reported() {
    let mut life = Folder::new().command("run gosper-gun -g 2^3000 --max-memory 1M").spawn().unwrap();
    let first_line = BufReader::new(life.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    life.kill().and_then(|()| life.wait()).unwrap();
    assert!(first_line.starts_with("warning") && first_line.contains("--max-memory"), "{first_line}");
}

#[test]
fn the_default_limit_respects_ulimit() {
    let folder = Folder::new();
    let run = |arguments| {
        Done::from(folder.shell(&format!("ulimit -v 120000 && exec life {arguments}")).spawn().unwrap())
    };
    assert_eq!(run("run acorn -g 2^40 --engine hashlife --json").json()["population"], "633");
    run("run soup:14000x14000 -r B2/S -g 10^6 --engine tiles").ends_with(1, &["memory limit of 58.6 MiB"]);
}

/// A file of so many copies of `cells`, far apart.
fn scattered(copies: u64, cells: &[(u64, u64)]) -> String {
    let places = (1..=copies).map(|index| (index * index * 7919 % 999_999_937, index * 104_729));
    let lines =
        places.flat_map(|(x, y)| cells.iter().map(move |(dx, dy)| format!("{} {}\n", x + dx, y + dy)));
    ["#Life 1.06\n".to_owned()].into_iter().chain(lines).collect()
}

#[test]
fn census_and_identify() {
    let (folder, says_so) = (Folder::new(), ["--max-memory"]);
    folder.write("blocks.lif", scattered(8000, &[(0, 0), (1, 0), (0, 1), (1, 1)]));
    assert!(capped(&folder, 96, "census blocks.lif --max-time 1h").ends_with(0, &[]).stderr.is_empty());
    capped(&folder, 32, "census blocks.lif --max-time 1h").ends_with(0, &says_so);
    fits(&folder, 12, "identify soup:3000x3000 --max-generations 200 --max-time 1h");
    // This settles at once, into one object that is costly to take apart.
    capped(&folder, 32, "census soup:800x800 --rule B3/S12345:T800,800 --max-time 1h").ends_with(0, &says_so);
}

#[test]
fn run_until_stable_and_apgcodes() {
    let folder = Folder::new();
    is_refused(&folder, 16, "run soup:6000x6000 --until stable --max-time 1h");
    is_refused(&folder, 16, "convert soup:8000x8000 - --to apgcode");
    let run = "run soup:16x16 --rule B2/S --until stable --max-time 1h --checkpoint c.mc";
    capped(&folder, 2, run).ends_with(1, &["--max-memory", "c.mc --until stable"]);
}

#[test]
fn search() {
    let folder = Folder::new();
    fits(&folder, 8, "search --soups 300 --threads 6");
    let explosions = "search --rule B1/S1 --soups 2 --threads 2 --max-population 1e9 --max-generations 1e9";
    capped(&folder, 8, explosions).ends_with(0, &["2 of the soups", "--max-memory"]);
}

/// Connects to `life serve` as its page does, and gives the most bytes that the page is told it may send.
fn connect(url: &str) -> (BufReader<TcpStream>, usize) {
    let (host, path) = url.trim().strip_prefix("http://").unwrap().split_once('/').unwrap();
    let mut page = BufReader::new(TcpStream::connect(host).unwrap());
    let upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                   Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    write!(page.get_mut(), "GET /{path}socket HTTP/1.1\r\nHost: {host}\r\n{upgrade}\r\n\r\n").unwrap();
    let most = after(&mut page, "\"maxBytes\":").trim_end_matches('}').parse().unwrap();
    (page, most)
}

/// The rest of the next line that has `key`.
fn after(page: &mut BufReader<TcpStream>, key: &str) -> String {
    let rest = |line: Vec<u8>| Some(String::from_utf8_lossy(&line).split_once(key)?.1.to_owned());
    page.split(b'\n').map(Result::unwrap).find_map(rest).unwrap()
}

/// Sends one binary frame, with a mask that changes nothing.
fn send(page: &mut BufReader<TcpStream>, message: &str) -> std::io::Result<()> {
    let length = (message.len() as u64).to_be_bytes();
    page.get_mut().write_all(&[&[0x82, 0xff][..], &length, &[0; 4], message.as_bytes()].concat())
}

#[test]
fn serve_with_large_pastes_and_downloads() {
    let folder = Folder::new();
    let mut server =
        folder.command("serve soup:5000x5000 --port 0 --no-open --max-memory 32M").spawn().unwrap();
    let url = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let paste =
        |bytes: usize| format!(r#"{{"command": {{"paste": "{}!"}}}}"#, r"bo$\n".repeat(bytes / 5 - 10));

    let (mut page, most) = connect(&url);
    send(&mut page, r#"{"save": "soup.rle"}"#).unwrap();
    assert!(
        after(&mut page, r#""soup.rle","start":"#).trim_end_matches('}').parse::<u64>().unwrap() > 16 * MIB
    );
    send(&mut page, &paste(most)).and_then(|()| send(&mut page, r#"{"outcome": 7}"#)).unwrap();
    after(&mut page, r#""id":7"#);
    // The page itself refuses this. The server hangs up, and goes on.
    assert!(send(&mut page, &paste(60_000_000)).is_err());
    connect(&url);

    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    server.kill().and_then(|()| server.wait()).unwrap();
    let peak: u64 =
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
    assert!(peak * 1024 <= tolerated(&folder, 32), "it took {peak} KiB");
}

#[test]
fn render() {
    let folder = Folder::new();
    fits(&folder, 1, "render glider --size 6000x6000 -o a.png");
    fits(&folder, 2, "render soup:2400x2400 --cell-size 1 -o a.svg");
    fits(&folder, 40, "render soup:2800x2800 --cell-size 1 --frames 2 -o a.gif");
    is_refused(&folder, 32, "render soup:4000x4000 --cell-size 1 --frames 2 -o a.gif");
}

#[test]
fn classic() {
    let folder = Folder::new();
    folder.write("large.txt", " \r\n".repeat(5 << 20));
    is_refused(&folder, 8, "classic large.txt");
    is_refused(&folder, 8, "classic soup:30000x30000");
    folder.write("small.txt", "*".to_owned() + &(".".repeat(1000) + "\r\n").repeat(1800));
    fits(&folder, 8, "classic small.txt");
}

#[test]
fn a_refused_allocation_is_a_failure_with_a_message() {
    let folder = Folder::new();
    // The first takes many small blocks, and the second one large one.
    for command in ["soup 60000x60000 -o a.rle", "render glider --size 16000x16000 --frames 2 -o a.gif"] {
        let mut shell = folder.shell(&format!("ulimit -v 150000 && exec life {command} --max-memory 8G"));
        Done::from(shell.stdout(Stdio::null()).spawn().unwrap()).ends_with(1, &["error: ", "memory"]);
        assert!(folder.names().is_empty());
    }
}

#[test]
fn a_refused_thread_is_a_failure_with_a_message() {
    let script = "ulimit -v 500000 && RUST_MIN_STACK=1000000000 exec life serve --no-open --port 0";
    Done::from(Folder::new().shell(script).spawn().unwrap()).ends_with(1, &["thread", "memory"]);
}
