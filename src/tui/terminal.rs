//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::cli::interrupt::{self, OnExit};

/// Whether a paste arrives as one event. On Windows crossterm knows nothing of the marks around one.
pub const MARKS_PASTES: bool = !cfg!(windows);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// Its destructor panics if the terminal has gone, and does nothing that `restore` does not.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    _restore: OnExit,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            HAS_PANICKED.store(true, SeqCst);
            restore();
            report_panic(panic);
        }));
        let _restore = interrupt::on_exit(restore);
        enable_raw_mode()?;
        IS_TAKEN.store(true, SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        if MARKS_PASTES {
            execute!(io::stdout(), EnableBracketedPaste)?;
        }
        // One write a frame keeps the picture from tearing.
        let output = BufWriter::with_capacity(1 << 20, io::stdout());
        Ok(Self { terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?), _restore })
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut ratatui::Frame)) -> io::Result<()> {
        // A panic on another thread has given the screen back, and its message must stay readable.
        if has_panicked() { Ok(()) } else { self.terminal.draw(draw).map(drop) }
    }

    /// Asks the terminal to put `text` on the system's clipboard, which also works over SSH.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(self.terminal.backend_mut(), CopyToClipboard::to_clipboard_from(text))
    }
}

pub fn has_panicked() -> bool {
    HAS_PANICKED.load(SeqCst)
}

/// The terminal may be gone, so failures are ignored.
fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
        disable_raw_mode().ok();
    }
}
