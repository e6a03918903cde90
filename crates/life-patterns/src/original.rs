//! The rule for saving over the file that a pattern came from.

use std::path::Path;

use life_model::error::{Error, ErrorKind, Result};
use life_model::rule::Rule;

use crate::format::{Format, Loaded};

/// What a file held when it was read.
///
/// **A save never destroys what it does not carry.** Before writing over that same file, ask for the
/// [`losses`](Self::losses), and go on only if there are none or the user agrees to them.
#[derive(Clone, Debug)]
pub struct Original {
    format: Format,
    /// What reading left out.
    dropped: Vec<String>,
    /// If the file names one.
    rule: Option<Rule>,
    defines_rule: bool,
    highest_state: u8,
    has_words: bool,
    has_position: bool,
    has_generation: bool,
}

impl Loaded {
    /// What to ask before saving over the file.
    pub fn original(&self) -> Original {
        let pattern = &self.pattern;
        let is_placed = pattern.bounds().is_some_and(|bounds| !bounds.x.is_zero() || !bounds.y.is_zero());
        Original {
            format: self.format,
            dropped: self.dropped.clone(),
            rule: self.has_rule.then(|| pattern.rule().clone()),
            defines_rule: self.defines_rule,
            highest_state: pattern.highest_state(),
            has_words: pattern.name().is_some()
                || pattern.comments().iter().any(|line| !line.trim().is_empty()),
            has_position: is_placed && self.format != Format::Apgcode,
            has_generation: !pattern.generation().is_zero(),
        }
    }
}

impl Original {
    /// Notes something of the file's that the caller has left out, such as `its marks`.
    pub fn add_loss(&mut self, what: impl Into<String>) {
        self.dropped.push(what.into());
    }

    /// Notes that the file has been saved over, so that nothing of it is left to lose.
    pub fn forget_contents(&mut self) {
        (self.dropped, self.rule, self.highest_state) = (Vec::new(), None, 0);
        (self.has_words, self.has_position, self.has_generation) = (false, false, false);
    }

    /// The format to write over it, where its extension stands for `implied`. Life 1.05 and 1.06 share theirs.
    pub fn format_for(&self, implied: Format) -> Format {
        if (implied, self.format) == (Format::Life106, Format::Life105) { self.format } else { implied }
    }

    /// Fails with the [`losses`](Self::losses), if there are any. `path` is what the error calls the file.
    pub fn check_saving(&self, path: &Path, rule: &Rule, format: Format) -> Result<()> {
        refuse_losses(path, &self.losses(rule, format))
    }

    /// What would be gone if a pattern under `rule` were saved over the file in `format`, such as `its other patterns`.
    ///
    /// ```
    /// use life_core::files::{Format, ReadOptions};
    ///
    /// let loaded = life_core::files::read("#N Blinker\n3o!".as_bytes(), &ReadOptions::default())?;
    /// let rule = loaded.pattern.rule();
    /// assert!(loaded.original().losses(rule, Format::Rle).is_empty());
    /// assert_eq!(loaded.original().losses(rule, Format::Life106), ["its name and comments"]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn losses(&self, rule: &Rule, format: Format) -> Vec<String> {
        let mut losses = self.dropped.clone();
        if let Some(own) = &self.rule {
            if self.defines_rule && !(format.holds_everything() && own.file_text() == rule.file_text()) {
                losses.push(format!("its definition of the rule {}", own.name()));
            } else if !format.holds_rule() && *own != Rule::default() {
                losses.push(format!("its rule, {own}"));
            }
        }
        // These show all of a finite grid, and so where the cells are on it.
        let shows_grid =
            matches!(format, Format::Text | Format::Matrix | Format::Pbm) && rule.grid().is_finite();
        let others = [
            (u16::from(self.highest_state) >= rule.states(), "the states that the new rule lacks"),
            (self.has_words && !format.holds_words(), "its name and comments"),
            (self.has_position && !format.holds_position() && !shows_grid, "its position or margins"),
            (self.has_generation && !format.holds_everything(), "its generation"),
        ];
        losses.extend(others.into_iter().filter(|loss| loss.0).map(|loss| loss.1.into()));
        losses
    }
}

/// Fails if saving over `path` would bring any `losses`.
pub fn refuse_losses(path: &Path, losses: &[String]) -> Result<()> {
    if losses.is_empty() {
        return Ok(());
    }
    let message = format!("saving over {} would lose {}", path.display(), losses.join(", and "));
    Err(Error::new(ErrorKind::WouldLose, message))
}
