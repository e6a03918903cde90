//! MCell: tags such as `#RULE` and `#BOARD`, and runs on `#L` lines.

use super::draft::{Draft, Placement};
use super::input::characters::{after, excerpt, plain, trim_start};
use super::input::pasted::is_prose;
use super::parser::{Parser, Progress, longer_count, unexpected};
use super::pen::Pen;
use crate::error::{Error, Result};
use crate::memory::Budget;
use crate::pattern::Cells;
use crate::rule::Rule;

/// The two "rules tables" that are Life, as Golly also reads them.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// The games whose rules are in a notation that is read. The others have notations of their own, and some of
/// those could pass for ours.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(super) struct Reader {
    pen: Pen,
    count: u64,
    /// What a letter from `a` to `j` adds to the next state.
    high_states: u32,
    has_rule: bool,
    /// A game that is not among `GAMES`, with its line.
    other_game: Option<(String, u64)>,
    /// The longer form of the History table numbers its marks in its own way.
    has_long_table: bool,
    /// The size, with its line.
    board: Option<(String, u64)>,
    wraps: bool,
}

impl Reader {
    pub fn new(budget: Budget) -> Self {
        let pen = Pen::new(budget);
        Self {
            pen,
            count: 0,
            high_states: 0,
            has_rule: false,
            other_game: None,
            has_long_table: false,
            board: None,
            wraps: false,
        }
    }

    fn set_rule(&mut self, rule: &str, draft: &mut Draft) -> Result<()> {
        self.has_rule = true;
        self.has_long_table = is_long_table(rule);
        draft.set_rule(match rule {
            LIFE_TABLE => "Life",
            _ if rule == HISTORY_TABLE || self.has_long_table => "LifeHistory",
            _ => rule,
        })
    }

    /// Refuses another game, unless the rule is known some other way.
    fn check_game(&mut self, draft: &Draft) -> Result<()> {
        let Some((game, line)) = self.other_game.take().filter(|_| !draft.has_chosen_rule()) else {
            return Ok(());
        };
        let game = excerpt(game.as_bytes());
        Err(Error::unsupported(format!("MCell's game {game} is not supported")).at_line(line))
    }

    fn is_alive(&self, state: u32, draft: &mut Draft) -> Result<bool> {
        match state {
            4 if self.has_long_table => draft.is_alive(6),
            6 | 8 if self.has_long_table => Ok(false),
            // MCell colours live cells by their age, so a state that the rule lacks is simply alive.
            _ if state >= draft.states().into() => Ok(true),
            _ => draft.is_alive(state),
        }
    }
}

fn is_known_table(rule: &str) -> bool {
    rule == LIFE_TABLE || rule == HISTORY_TABLE || is_long_table(rule)
}

fn is_long_table(rule: &str) -> bool {
    rule.strip_prefix(HISTORY_TABLE).is_some_and(|rest| rest.starts_with(','))
}

fn cell_data(line: &[u8]) -> Option<&[u8]> {
    after(trim_start(line), "#L").filter(|data| data.first().is_none_or(u8::is_ascii_whitespace))
}

impl Parser for Reader {
    fn is_comment(&self, line: &[u8]) -> bool {
        line.starts_with(b"#") && cell_data(&plain(line)).is_none()
    }

    fn is_prose(&self, line: &[u8]) -> bool {
        cell_data(line).is_none() && is_prose(line)
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        let (tag, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match &*tag.to_ascii_uppercase() {
            "#D" => draft.add_description(text),
            "#N" => draft.add_name(text),
            "#GAME"
                if !text.trim().is_empty()
                    && !GAMES.iter().any(|game| game.eq_ignore_ascii_case(text.trim())) =>
            {
                self.other_game = Some((text.to_owned(), draft.line));
            }
            "#RULE" | "#GOLLY" if self.has_rule => {}
            "#RULE" if !is_known_table(text.trim()) => {
                self.check_game(draft)?;
                self.set_rule(text.trim(), draft)?;
            }
            "#RULE" | "#GOLLY" => self.set_rule(text.trim(), draft)?,
            "#BOARD" => self.board = Some((text.to_owned(), draft.line)),
            "#WRAP" => self.wraps = text.trim() == "1",
            _ => {}
        }
        Ok(())
    }

    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        let data = cell_data(line)
            .ok_or_else(|| Error::invalid(format!("{} does not start with #L", excerpt(line))))?;
        (self.count, self.high_states) = (0, 0);
        self.more_cells(data, draft)
    }

    fn more_cells(&mut self, piece: &[u8], draft: &mut Draft) -> Result<Progress> {
        for &symbol in piece {
            match symbol {
                b'0'..=b'9' => self.count = longer_count(self.count, symbol)?,
                b'a'..=b'j' => self.high_states = 24 * u32::from(symbol - b'a' + 1),
                b'$' => self.pen.go_down(std::mem::take(&mut self.count).max(1))?,
                b'.' => self.pen.draw(false, std::mem::take(&mut self.count).max(1))?,
                b'A'..=b'X' => {
                    let state = std::mem::take(&mut self.high_states) + u32::from(symbol - b'A' + 1);
                    self.pen.draw(self.is_alive(state, draft)?, std::mem::take(&mut self.count).max(1))?;
                }
                0..=b' ' => {}
                _ => {
                    return Err(unexpected(symbol, piece, "MCell has counts, . for dead, A for alive and $"));
                }
            }
        }
        Ok(Progress::Cells)
    }

    fn finish(mut self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)> {
        if !self.has_rule {
            self.check_game(draft)?;
        }
        let Some((size, line)) = self.board else { return Ok((self.pen.finish()?, Placement::Absolute)) };
        let rule = draft.file_rule.clone().unwrap_or_default();
        if rule.grid().is_unbounded() {
            let board =
                format!("{}:{}{size}", rule.name(), if self.wraps { 'T' } else { 'P' }).parse::<Rule>();
            draft.file_rule = Some(rule.with_grid(board.map_err(|error| error.at_line(line))?.grid()));
        }
        Ok((self.pen.finish()?, Placement::Board))
    }
}
