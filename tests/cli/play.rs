//! `life play`, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty, open};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::support::{Folder, GLIDER, life, path_to_life, wait_until};

const UNDO: &str = "\x1a";

/// Bash, unlike some shells, goes on after Ctrl-C unless its child has died of it.
pub fn spawn_on_terminal(folder: &Folder, script: &str) -> (Pty, Child) {
    let (pty, other_end) = open().unwrap();
    pty.resize(Size::new(24, 80)).unwrap();
    let command = Command::new("bash").args(["-c", script]).env("PATH", path_to_life());
    (pty, command.current_dir(folder.path("")).env("TMPDIR", folder.path("")).spawn(other_end).unwrap())
}

pub struct Terminal {
    pty: Arc<Pty>,
    parser: Arc<Mutex<vt100::Parser>>,
    child: Child,
}

impl Terminal {
    /// Starts `life play` in 80 columns by 24 rows, and waits until it is ready.
    fn start(folder: &Folder, arguments: &str) -> Self {
        let terminal = Self::spawn(folder, &format!("play {arguments}"));
        terminal.expect("Paused");
        terminal
    }

    /// Starts any `life` command.
    pub fn spawn(folder: &Folder, arguments: &str) -> Self {
        Self::shell(folder, &format!("exec life {arguments}"))
    }

    /// Starts a shell's script that may call `life`.
    pub fn shell(folder: &Folder, script: &str) -> Self {
        let (pty, child) = spawn_on_terminal(folder, script);
        let terminal =
            Self { pty: Arc::new(pty), parser: Arc::new(Mutex::new(vt100::Parser::default())), child };
        let (pty, parser) = (terminal.pty.clone(), terminal.parser.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = (&*pty).read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..count]);
            }
        });
        terminal
    }

    fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    #[track_caller]
    fn until(&self, wanted: &str, condition: impl Fn(&str) -> bool) {
        let start = Instant::now();
        while !condition(&self.screen().contents()) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "no {wanted:?} in\n{}",
                self.screen().contents()
            );
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        self.until(text, |screen| screen.contains(text));
    }

    pub fn press(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// Presses `keys`, and waits for `text` to show.
    #[track_caller]
    pub fn answer(&self, keys: &str, text: &str) {
        self.press(keys);
        self.expect(text);
    }

    /// Drags with the left button. Columns and rows count from 1.
    fn drag(&self, (x1, y1): (u16, u16), (x2, y2): (u16, u16)) {
        self.press(&format!("\x1b[<0;{x1};{y1}M\x1b[<32;{x2};{y2}M\x1b[<0;{x2};{y2}m"));
    }

    fn resize(&self, rows: u16, columns: u16) {
        self.pty.resize(Size::new(rows, columns)).unwrap();
    }

    pub fn wait_for_raw_mode(&self) {
        wait_until(|| !tcgetattr(&*self.pty).unwrap().local_modes.contains(LocalModes::ICANON));
    }

    pub fn kill(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// The signal that ended it.
    pub fn signal(&mut self) -> Option<i32> {
        self.child.wait().unwrap().signal()
    }

    /// Waits for the end, checks that the terminal is as it was found, and returns the exit status.
    pub fn finish(&mut self) -> Option<i32> {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        wait_until(|| {
            let screen = self.screen();
            let is_altered = screen.alternate_screen() || screen.bracketed_paste() || screen.hide_cursor();
            !is_altered && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        });
        assert!(tcgetattr(&*self.pty).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON));
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[test]
fn open_draw_run_step_back_undo_paste_and_save() {
    let folder = Folder::new();
    folder.write("glider.rle", GLIDER);
    let mut terminal = Terminal::start(&folder, "");
    terminal.answer("ogl\t\r", "Generation 0  Population 5 ");
    terminal.expect("██████");
    terminal.drag((11, 3), (15, 3));
    terminal.expect("Population 8 ");

    terminal.answer("\r", "Running");
    terminal.until("a later generation", |screen| !screen.contains("Generation 0 "));
    terminal.answer("\r", "Paused");
    terminal.answer("g1000\r", "Generation 1,000 ");
    terminal.answer("b", "Generation 999 ");
    terminal.drag((40, 22), (1, 22));
    terminal.expect("Generation 0 ");
    terminal.answer("  ", "Generation 2 ");
    terminal.answer(UNDO, "Generation 0  Population 8 ");
    terminal.answer(UNDO, "Generation 0  Population 5 ");

    terminal.answer("\x1b[200~x = 2, y = 2\r2o$2o!\x1b[201~", "Enter place");
    terminal.drag((61, 5), (61, 5));
    terminal.expect("Population 9 ");
    terminal.answer("sout\r", "Saved out.rle");
    assert_eq!(folder.life("info out.rle --json").json()["population"], "9");
    terminal.press("q");
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn states_are_shown_drawn_saved_and_rescued() {
    let folder = Folder::new();
    folder.write("marks.rle", "x = 2, y = 1, rule = LifeHistory\nDA!\n");
    let mut terminal =
        Terminal::shell(&folder, "exec env -u NO_COLOR COLORTERM=truecolor life play marks.rle");
    terminal.expect("[1 alive]");
    let has_colour = |colour| {
        let screen = terminal.screen();
        (0..20).any(|row| (0..80).any(|column| screen.cell(row, column).unwrap().fgcolor() == colour))
    };
    assert!(has_colour(vt100::Color::Rgb(255, 0, 0)) && !has_colour(vt100::Color::Rgb(255, 255, 0)));
    terminal.drag((20, 21), (20, 21));
    terminal.expect("[2 once alive]");
    terminal.answer("wwall\r,", "[5 alive from the start]");
    terminal.drag((11, 3), (11, 3));
    wait_until(|| has_colour(vt100::Color::Rgb(255, 255, 0)));
    terminal.answer("sout\r", "Saved out.rle");
    assert!(folder.read("out.rle").contains("LifeHistory\nE"));
    terminal.answer("r/2/3\r", "converted");
    terminal.answer(&format!("{UNDO}x"), "LifeHistory");
    terminal.expect(" * ");
    terminal.kill(Signal::TERM);
    assert_eq!(terminal.finish(), Some(130));
    let rescued = folder.life(&format!("convert {} - --to rle", folder.names()[0])).ok();
    assert!(rescued.contains("AD"), "{rescued}");
}

#[test]
fn rule_files_are_found_beside_a_pattern_and_by_path() {
    let folder = Folder::new();
    let rule = |name| format!("@RULE {name}\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n");
    std::fs::create_dir(folder.path("in")).unwrap();
    folder.write("in/Near.rule", rule("Near"));
    folder.write("in/Other.rule", rule("Other"));
    folder.write("in/a.rle", "x = 2, y = 1, rule = Near\nAB!\n");
    let terminal = Terminal::start(&folder, "");
    terminal.answer("oin/a.rle\r", "Population 2  Near ");
    terminal.answer("rin/Other.rule\r", "Population 2  Other ");
    Terminal::start(&folder, "in/a.rle").answer("rOther\r", "Population 2  Other ");
}

#[test]
fn a_files_warnings_show_at_once_and_a_name_may_have_a_dot() {
    let folder = Folder::new();
    folder.write("a.rle", "#C Try it under B2/S\n3o!\n");
    let terminal = Terminal::start(&folder, "a.rle");
    terminal.expect("Warning: a comment mentions B2/S");
    terminal.answer("sglider v1.2\r", "Saved glider v1.2.rle");
}

#[test]
fn a_bad_file_shows_its_error_and_loses_nothing() {
    let folder = Folder::new();
    folder.write("bad.mc", "[M2]\n4 7 0 0 0\n");
    let terminal = Terminal::start(&folder, "");
    terminal.answer("d", "Population 1 ");
    terminal.answer("obad.mc\r", "Cannot open bad.mc: line 2");
    terminal.answer("onothing.rle\r", "Cannot open nothing.rle");
    terminal.answer("sno/folder.rle\r", "its folder does not exist");
    terminal.expect("Population 1 ");
    terminal.answer("q", "discard your unsaved edits?");
}

#[test]
fn nothing_is_discarded_or_replaced_without_asking() {
    let folder = Folder::new();
    folder.write("old.rle", GLIDER);
    let mut terminal = Terminal::start(&folder, "");
    terminal.answer("dppulsar\r", "Discard your unsaved edits?");
    terminal.answer("nq", "Quit and discard");
    terminal.answer("sold.rle\r", "old.rle exists");
    assert_eq!(folder.read("old.rle"), GLIDER);
    terminal.press("y");
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(folder.life("info old.rle --json").json()["population"], "1");
}

#[test]
fn saving_over_the_opened_file_says_what_would_be_lost_and_keeps_its_format() {
    let folder = Folder::new();
    folder.write("two.rle", format!("{GLIDER}3o!\n"));
    folder.write("a.lif", "#Life 1.05\n#D Notes\n#P 0 0\n**\n");
    let terminal = Terminal::start(&folder, "two.rle");
    terminal.answer("s\r", "would lose its other");
    terminal.answer("y", "Saved two.rle");
    terminal.answer("oa.lif\r", "a.lif");
    terminal.answer("s\r", "a.lif exists");
    terminal.answer("y", "Saved a.lif");
    assert!(folder.read("a.lif").starts_with("#Life 1.05\n") && folder.read("a.lif").contains("#D Notes"));
}

#[test]
fn help_and_reports_open_and_close() {
    let terminal = Terminal::start(&Folder::new(), "glider");
    for (key, text) in [("?", "Run or pause"), ("H", "Run or pause"), ("i", "c/4 diagonal"), ("c", "xq4_153")]
    {
        terminal.answer(key, text);
        terminal.press("\r");
        terminal.until("no dialog", |screen| !screen.contains(text));
    }
}

#[test]
fn it_survives_resizing() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "gosper-gun");
    for (rows, columns) in [(1, 1), (0, 0), (5, 12)] {
        terminal.resize(rows, columns);
        terminal.press(&format!(" s{rows}.rle\r"));
        wait_until(|| folder.path(&format!("{rows}.rle")).exists());
    }
    terminal.resize(20, 70);
    terminal.answer(" ", "Generation 4 ");
    wait_until(|| terminal.screen().rows(0, 80).nth(18).is_some_and(|row| row.contains("Paused")));
    terminal.press("q");
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn a_signal_restores_the_terminal_and_rescues_the_edits() {
    for signal in [Signal::TERM, Signal::HUP, Signal::QUIT, Signal::USR1, Signal::XCPU] {
        let folder = Folder::new();
        let mut terminal = Terminal::start(&folder, "");
        terminal.answer("d", "Population 1 ");
        terminal.kill(signal);
        assert_eq!(terminal.finish(), Some(130));
        terminal.expect("your unsaved edits are in");
        assert_eq!(folder.life(&format!("info {} --json", folder.names()[0])).json()["population"], "1");
    }
}

#[test]
fn a_rescue_keeps_the_drawing_and_each_later_edit() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "");
    terminal.drag((11, 10), (15, 10));
    terminal.answer("g10\r", "Generation 10  Population 3 ");
    terminal.drag((61, 10), (61, 10));
    terminal.expect("Population 4 ");
    terminal.kill(Signal::INT);
    terminal.finish();
    terminal.expect("edits at generation 10 are in");
    let figures = |name: &String| {
        let info = folder.life(&format!("info {name} --json")).json();
        ["generation", "population"].map(|key| info[key].as_str().unwrap().to_owned())
    };
    assert_eq!(Vec::from_iter(folder.names().iter().map(figures)), [["0", "3"], ["10", "4"]]);
}

#[test]
fn saving_proposes_the_opened_file_and_a_later_generation_does_not_save_the_drawing() {
    let folder = Folder::new();
    folder.write("ship.cells", ".O\n..O\nOOO\n");
    let mut terminal = Terminal::start(&folder, "ship.cells");
    terminal.answer("x ", "Generation 1 ");
    terminal.answer("qs", "> ship.cells");
    terminal.answer("later.mc.gz\r", "generation 0 is still unsaved");
    terminal.answer("!", "Generation 0 ");
    terminal.press("qsfirst\r");
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(folder.names(), ["first.rle", "later.mc.gz", "ship.cells"]);
}

#[test]
fn a_new_pattern_does_not_replace_the_last_ones_file_unasked() {
    let folder = Folder::new();
    let terminal = Terminal::start(&folder, "");
    terminal.answer("ds\r", "Saved pattern.rle");
    terminal.answer("5", " * ");
    terminal.answer("s\r", "Saved pattern.rle");
    terminal.answer("0ds\r", "pattern.rle exists");
}

#[test]
fn a_wrong_rule_keeps_its_prompt() {
    let terminal = Terminal::start(&Folder::new(), "glider");
    terminal.answer("rB39/S23\r", "Cannot change the rule");
    terminal.expect("> B39/S23");
    terminal.answer(&format!("{}6/S23\r", "\x7f".repeat(5)), "Population 5  B36/S23 ");
}

#[test]
fn a_builder_finds_nudges_advances_and_describes() {
    let folder = Folder::new();
    folder.write("two.rle", "#C Old\nbo8b2o$2bo7b2o$3o!");
    let terminal = Terminal::start(&folder, "two.rle");
    terminal.answer("\x06glider\r", "Found 1");
    terminal.answer("\x1b[1;5C", "3 × 3  x 1  y 0");
    terminal.answer(";;;\0", "4 × 4  x 1  y 0");
    terminal.answer("#\x15Pair\r and new\rSecond\x13", "Pair *");
    terminal.answer("sout\r", "Saved out.rle");
    assert!(
        folder.read("out.rle").contains("#N Pair\n#C Old and new\n#C Second\n"),
        "{}",
        folder.read("out.rle")
    );
    terminal.answer("\x1bl@300 -7\r", "x 300  y -7");
}

#[test]
fn an_engine_can_be_chosen_and_the_bitmaps_array_is_shown() {
    let folder = Folder::new();
    let terminal = Terminal::start(&folder, "acorn --engine bitmap --resize tight");
    terminal.expect("array 16 × 8");
    terminal.expect("░░░░");
    terminal.answer("g300\r", "Generation 300 ");
    assert!(!terminal.screen().contents().contains("array 16 × 8"));
    life("serve glider --no-open --port 0 --engine dense").ends_with(1, &["dense"]);
}

#[test]
fn a_long_burst_of_keys_and_a_large_paste_arrive_whole() {
    let terminal = Terminal::start(&Folder::new(), "");
    terminal.answer(&format!("{}d", "l".repeat(3000)), "Population 1 ");
    let paste = format!("\x1b[200~{}!\x1b[201~", "2o2b2o$\r".repeat(20_000));
    terminal.answer(&format!("{}{paste}", "l".repeat(1024)), "Enter place");
    terminal.answer("\r", "Population 80,00");
}

#[test]
fn with_a_pattern_piped_in_keys_come_from_the_terminal() {
    let mut terminal = Terminal::shell(&Folder::new(), "echo '3o!' | life play -");
    terminal.expect("Population 3 ");
    terminal.answer(" ", "Generation 1 ");
    terminal.press("q");
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn without_a_terminal_it_says_what_to_use() {
    life("play glider").ends_with(1, &["needs a terminal", "life serve", "life render"]);
}

#[test]
fn patterns_are_picked_by_category_or_name_and_from_own_folders() {
    let folder = Folder::new();
    folder.write("a.rle", "#N Zork\n3o2b3o!");
    let terminal = Terminal::shell(&folder, "XDG_CACHE_HOME=$PWD/.cache LIFE_PATTERN_PATH=. exec life play");
    terminal.expect("Paused");
    terminal.answer("p\x1b[C", "Oscillators: 1 of ");
    terminal.answer("zork", "Found: 1 of 1");
    terminal.answer("\r", "Population 6 ");
    terminal.answer("ohershel\r", "did you mean Herschel");
}
