//! Follows `docs/guide.md` as a reader would. Each task, under its `##` heading, gets an empty folder.
//!
//! | Block | What is done with it |
//! |---|---|
//! | `console` | Each `$ ` line is run by `sh`, and its two streams together must be the lines under it |
//! | `text NAME` | It is saved as the file NAME |
//! | `sh` | It is not run, so it may only start the editors |
//!
//! In the output shown, `…` stands for any text within its line, or at the start of a line for any lines.

use crate::support::{Done, Folder};

#[test]
fn the_guide_shows_what_its_commands_print() {
    let guide = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/guide.md")).unwrap();
    let commands_run: usize = guide.split("\n## ").map(follow).sum();
    assert_eq!(commands_run, guide.matches("\n$ ").count(), "a command stands outside a console block");
}

/// Does a task, and gives the number of commands that it ran.
fn follow(task: &str) -> usize {
    let (folder, mut commands_run) = (Folder::new(), 0);
    for block in task.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if let Some(name) = kind.strip_prefix("text ") {
            folder.write(name, body);
        } else if kind == "console" && body.starts_with("$ ") {
            for step in block.trim_end().split("\n$ ").skip(1) {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                check(&folder, command, shown);
                commands_run += 1;
            }
        } else {
            let starts_editor = |line: &str| line.starts_with("life play") || line.starts_with("life serve");
            assert!(kind == "sh" && body.lines().all(starts_editor), "nothing checks this block:\n{block}");
        }
    }
    commands_run
}

fn check(folder: &Folder, command: &str, shown: &str) {
    let done = Done::from(folder.shell(&format!("exec 2>&1; {command}")).spawn().unwrap());
    let printed = done.stdout.trim_end();
    assert!(fits(shown, printed), "$ {command}\n--- the guide shows\n{shown}\n--- but it prints\n{printed}");
    assert_eq!(done.status == Some(0), !shown.contains("error: "), "$ {command}\n{done:?}");
}

fn fits(shown: &str, printed: &str) -> bool {
    let Some((before, after)) = shown.split_once('…') else { return shown == printed };
    let Some(rest) = printed.strip_prefix(before) else { return false };
    let starts_line = before.is_empty() || before.ends_with('\n');
    let most = rest.find('\n').filter(|_| !starts_line).unwrap_or(rest.len());
    (0..=most).filter_map(|skipped| rest.get(skipped..)).any(|rest| fits(after, rest))
}
