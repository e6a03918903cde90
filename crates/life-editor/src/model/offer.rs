//! What a message or a report offers to do next.

use std::time::Duration;

use life_core::{Int, Rule};
use life_picture::numbers::readable;
use serde::{Deserialize, Serialize};

/// What can be asked about a pattern.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Study {
    Identity,
    Census,
}

/// What can be found for some cells.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Puzzle {
    Predecessor,
    StillLife,
}

/// The time for another try.
pub fn longer_than(time: Duration) -> Duration {
    time.saturating_mul(10).max(Duration::from_secs(60))
}

pub enum Offer {
    /// Change back to the user's rule.
    Rule(Rule),
    /// Go to a generation whose edits are unsaved.
    Generation(Int),
    /// Ask again, with more time.
    Longer(Study, Duration),
    /// Look for a solution, perhaps again and for so long.
    Solve(Puzzle, Option<Duration>),
    /// Edit the name and comments.
    Describe,
    /// Put back the edits that Reset set aside.
    Recall,
    /// Follow the pattern, or keep it fitted.
    Follow,
    /// Run on past the end of the loop.
    EndLoop,
    /// Open the rule file of this name.
    RuleFile(String),
}

impl Offer {
    /// The words for its button.
    pub fn label(&self) -> String {
        match self {
            Self::Rule(_) => "Keep my rule".into(),
            Self::Generation(generation) => format!("Go to generation {}", readable(generation)),
            Self::Longer(_, time) | Self::Solve(_, Some(time)) => {
                format!("Try for {} min", time.as_secs() / 60)
            }
            Self::Solve(_, None) => "Find a predecessor".into(),
            Self::Describe => "Edit the name and comments".into(),
            Self::Recall => "Bring it back".into(),
            Self::Follow => "Follow it".into(),
            Self::EndLoop => "Stop looping".into(),
            Self::RuleFile(name) => format!("Open {name}"),
        }
    }
}
