//! Runs the program in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect(name)
    }

    /// `life` with the words of `arguments`, and all three streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn output(&self, arguments: &str, input: &str) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        // A program that fails early never reads its input.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap()
    }

    /// Standard output, after a success.
    #[track_caller]
    pub fn bytes(&self, arguments: &str, input: &str) -> Vec<u8> {
        let output = self.output(arguments, input);
        assert_eq!(output.status.code(), Some(0), "life {arguments}: {output:?}");
        output.stdout
    }

    #[track_caller]
    pub fn text(&self, arguments: &str) -> String {
        String::from_utf8(self.bytes(arguments, "")).unwrap()
    }

    /// Adds `--json`, and checks that the result [holds](assert_holds) what is `expected`.
    #[track_caller]
    pub fn expect(&self, arguments: &str, expected: Value) -> Value {
        let actual = serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap();
        assert!(holds(&actual, &expected), "life {arguments}\ngave   {actual}\nwanted {expected}");
        actual
    }
}

#[track_caller]
pub fn text(arguments: &str) -> String {
    Folder::new().text(arguments)
}

#[track_caller]
pub fn expect(arguments: &str, expected: Value) -> Value {
    Folder::new().expect(arguments, expected)
}

pub fn status(arguments: &str) -> Option<i32> {
    Folder::new().output(arguments, "").status.code()
}

/// Equality, except that objects at any depth may have gained keys.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: Value) {
    assert!(holds(actual, &expected), "\ngot    {actual}\nwanted {expected}");
}

fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(found, value)| holds(found, value))
        }
        _ => actual == expected,
    }
}

/// A process that does not outlive a failed test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}
