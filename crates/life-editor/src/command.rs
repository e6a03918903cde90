//! What a face can ask of the editor.

use serde::{Deserialize, Serialize};

/// A command that needs no details, so that a key or a button can stand for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the table of keys describes them")]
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
    Pick,
    PickAtCursor,
    PreviousState,
    NextState,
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
    /// Puts cells in the drawing state, or makes them dead if the first one was in it.
    Draw,
    /// Makes cells dead.
    Erase,
    /// Selects a rectangle, or moves the selected one.
    Select,
    /// Moves the picture.
    Pan,
    /// Takes the drawing state from a cell, and gives way to drawing.
    Pick,
}

/// Positions are in pixels from the top-left corner of the screen.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// Does what a key or a button stands for.
    Do(Action),
    /// Gives the screen's width and height.
    Resize([u32; 2]),
    /// Moves the camera right and down.
    Scroll([i32; 2]),
    /// Zooms about a point.
    Zoom {
        /// In if positive, and out if negative.
        steps: i32,
        /// The point that stays put.
        at: [i32; 2],
    },
    /// The button is down.
    Press {
        /// Where the pointer is.
        at: [i32; 2],
        /// Overrides the chosen tool until the release.
        tool: Option<Tool>,
    },
    /// The pointer has moved.
    Hover([i32; 2]),
    /// The button is up.
    Release,
    /// The pointer has left the screen.
    Leave,
    /// Goes to a point of the timeline, from 0 to 1.
    Scrub(f64),
    /// A count, which a leading sign makes relative.
    GoTo(String),
    /// A rule's notation or name, perhaps with a grid. A name is never a path.
    SetRule(String),
    /// The number or the name of a state to draw with.
    DrawWith(String),
    /// Text in any pattern format, or the text of a rule file.
    Paste(String),
    /// Opens the built-in pattern of this name.
    OpenBuiltin(String),
    /// Pastes the built-in pattern of this name.
    PasteBuiltin(String),
    /// Answers the editor's question.
    Answer(bool),
}
