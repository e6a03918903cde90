//! Runs the program in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
/// Work that no test outlasts, in the engine that cannot skip any of it.
pub const ENDLESS: &str = "run glider -g 10^30 --engine bitmap";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        // Every test makes a folder before it starts a program.
        #[cfg(unix)]
        keep_ignored_signals_from_children();
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `life` with the words of `arguments`, and all three streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
        command.args(arguments.split_whitespace());
        self.set_up(command)
    }

    /// A shell's script that may call `life`, with all three streams piped.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).env("PATH", path_to_life());
        self.set_up(command)
    }

    fn set_up(&self, mut command: Command) -> Command {
        command.current_dir(&self.0).env("TMPDIR", self.0.path()).env_remove("CLICOLOR_FORCE");
        command.env("XDG_CACHE_HOME", self.path("cache")).env_remove("LIFE_PATTERN_PATH");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn life(&self, arguments: &str) -> Done {
        self.life_with_input(arguments, "")
    }

    pub fn life_with_input(&self, arguments: &str, input: &str) -> Done {
        let mut child = self.command(arguments).spawn().unwrap();
        // A program that fails early never reads its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Done::from(child)
    }
}

/// Under `nohup` or a shell's `&` the tests start with some signals ignored. A child would inherit that, and
/// `life` would rightly not hear them. A handler that does nothing shields us as well, and is not inherited.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keep_ignored_signals_from_children() {
    use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

    extern "C" fn do_nothing(_: libc::c_int) {}

    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU] {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in. The
        // handler has the type that `signal` calls for, and touches nothing.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            assert_eq!(libc::sigaction(signal, std::ptr::null(), &mut action), 0);
            if action.sa_sigaction == libc::SIG_IGN {
                libc::signal(signal, do_nothing as *const () as libc::sighandler_t);
            }
        }
    }
}

/// A `PATH` on which `life` is the program under test.
#[cfg(unix)]
pub fn path_to_life() -> String {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

/// [`Folder::life`], for a command that needs no files.
pub fn life(arguments: &str) -> Done {
    Folder::new().life(arguments)
}

#[derive(Debug)]
pub struct Done {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Child> for Done {
    fn from(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Done {
    /// Standard output, after a success.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks the exit status, and that standard error mentions each of `words`.
    #[track_caller]
    pub fn ends_with(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(words.iter().all(|word| self.stderr.contains(word)), "wanted {words:?} in {self:?}");
        self
    }
}

/// The patience is only there to turn a hang into a failure.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}
