//! What a face can ask of the editor.

use serde::{Deserialize, Serialize};

/// A command that needs no details, so that a key or a button can stand for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Runs or pauses, or places the floating cells if there are any.
    Confirm,
    Run,
    Step,
    Jump,
    StepBack,
    JumpBack,
    Earlier,
    Later,
    Latest,
    Reset,
    Faster,
    Slower,
    Accelerate,

    Left,
    Right,
    Up,
    Down,
    ZoomIn,
    ZoomOut,
    Fit,
    KeepFitted,
    GridLines,

    Draw,
    Erase,
    Select,
    Pan,
    CursorLeft,
    CursorRight,
    CursorUp,
    CursorDown,
    ToggleCell,
    Mark,
    Undo,
    Redo,
    /// Backs out of whatever is going on.
    Cancel,

    SelectAll,
    Move,
    RotateClockwise,
    RotateAnticlockwise,
    FlipLeftRight,
    FlipTopBottom,
    Clear,
    RandomFill,
    Cut,
    Copy,
    /// Pastes what the editor last copied.
    Paste,

    New,
    About,
    Identify,
    Census,
    Plot,
    Explain,
}

/// What pressing and dragging do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    Draw,
    Erase,
    Select,
    Pan,
}

/// Positions are in pixels from the top-left corner of the screen.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Do(Action),
    Resize([u32; 2]),
    /// Moves the camera right and down.
    Scroll([i32; 2]),
    Zoom {
        steps: i32,
        at: [i32; 2],
    },
    /// `tool` overrides the chosen tool until the release.
    Press {
        at: [i32; 2],
        tool: Option<Tool>,
    },
    Hover([i32; 2]),
    Release,
    /// The pointer has left the screen.
    Leave,
    /// Goes to a point of the timeline, from 0 to 1.
    Scrub(f64),
    /// A count, which a leading sign makes relative.
    GoTo(String),
    SetRule(String),
    /// Text in any pattern format.
    Paste(String),
    OpenBuiltin(String),
    PasteBuiltin(String),
    /// Answers the editor's question.
    Answer(bool),
}
