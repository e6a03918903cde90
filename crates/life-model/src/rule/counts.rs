//! B/S notation: lists of neighbour counts, each perhaps narrowed by Hensel's letters.

use std::fmt;

use super::hensel;
use super::refusal::{isotropic_hexagonal, unknown};
use super::table::{CENTRE, Table};
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The neighbours, as bits of a table's index.
    pub fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }

    fn size(self) -> usize {
        self.mask().count_ones() as usize
    }
}

/// For each number of live neighbours, a bit for each of its arrangements in [`hensel::letters`].
type List = [u16; 9];

pub(super) struct Counts {
    birth: List,
    survival: List,
    pub neighbourhood: Neighbourhood,
}

fn every_arrangement(count: usize) -> u16 {
    (1 << hensel::letters(count).len().max(1)) - 1
}

impl Counts {
    /// The isotropic rule with the fewest transitions under which all of these neighbourhoods give life.
    pub fn covering(neighbourhoods: impl Iterator<Item = usize>) -> Self {
        let mut counts =
            Self { birth: List::default(), survival: List::default(), neighbourhood: Neighbourhood::Moore };
        for cells in neighbourhoods {
            let list = if cells & CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            list[(cells & !CENTRE).count_ones() as usize] |= 1 << hensel::arrangement(cells & !CENTRE);
        }
        counts
    }

    /// The rule of a table in which only the number of live neighbours matters.
    pub fn of_table(table: &Table, neighbourhood: Neighbourhood) -> Option<Self> {
        let list = |centre: usize| {
            std::array::from_fn(|count| {
                let has_count = |cells: &usize| (cells & neighbourhood.mask()).count_ones() as usize == count;
                let lives = (0..512).find(has_count).is_some_and(|cells| table.lives(cells | centre));
                if lives { every_arrangement(count) } else { 0 }
            })
        };
        Some(Self { birth: list(0), survival: list(CENTRE), neighbourhood })
            .filter(|counts| counts.table() == *table)
    }

    /// Reads lower-case text without blanks.
    pub fn parse(text: &str) -> Result<Self> {
        let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
            (Some(text), _) => (text, Neighbourhood::Hexagonal),
            (_, Some(text)) => (text, Neighbourhood::VonNeumann),
            _ => (text, Neighbourhood::Moore),
        };
        let (birth, survival) = split_lists(text).ok_or_else(unknown)?;
        let (birth, survival) = (parse_list(birth, neighbourhood)?, parse_list(survival, neighbourhood)?);
        Ok(Self { birth, survival, neighbourhood })
    }

    /// The canonical name of the Generations rule with these counts.
    pub fn with_states(&self, states: u16) -> String {
        format!("{}/{}/{states}{}", spell(&self.survival), spell(&self.birth), self.neighbourhood.suffix())
    }

    pub fn table(&self) -> Table {
        Table::from_fn(|cells| {
            let neighbours = cells & self.neighbourhood.mask();
            let count = neighbours.count_ones() as usize;
            match (if cells & CENTRE == 0 { &self.birth } else { &self.survival })[count] {
                0 => false,
                all if all == every_arrangement(count) => true,
                some => some >> hensel::arrangement(neighbours) & 1 == 1,
            }
        })
    }
}

/// The birth list and the survival list. With neither `b` nor `s`, survival comes first.
fn split_lists(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(parts) => parts,
        None if text.starts_with(['b', 's']) => {
            text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
        }
        None => return None,
    };
    let birth_is_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_is_first { (first, second) } else { (second, first) };
    let lists = [birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)];
    let is_list = |list: &&str| list.chars().next().is_none_or(|first| first.is_ascii_digit());
    lists.iter().all(is_list).then_some(lists.into())
}

/// `text` is empty or starts with a digit.
fn parse_list(mut text: &str, neighbourhood: Neighbourhood) -> Result<List> {
    let mut list = List::default();
    let mut forms = [None; 9];
    while let Some(&digit) = text.as_bytes().first() {
        let (count, most) = (usize::from(digit - b'0'), neighbourhood.size());
        if count > most {
            return Err(Error::invalid(format!("a cell has {most} neighbours, so it cannot count {count}")));
        }
        let letters;
        (letters, text) =
            text[1..].split_at(text[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(text.len() - 1));
        if letters.is_empty() {
            list[count] = every_arrangement(count);
            continue;
        }
        match neighbourhood {
            Neighbourhood::Moore => {}
            Neighbourhood::Hexagonal => return Err(isotropic_hexagonal()),
            Neighbourhood::VonNeumann => {
                return Err(Error::unsupported("the V neighbourhood takes digits only"));
            }
        }
        let is_negated = letters.starts_with('-');
        let named = parse_letters(count, &letters[usize::from(is_negated)..])?;
        if forms[count].replace(is_negated).is_some_and(|was_negated| was_negated || is_negated) {
            return Err(Error::invalid(format!("the letters of {count} are given twice")));
        }
        list[count] |= if is_negated { every_arrangement(count) & !named } else { named };
    }
    Ok(list)
}

fn parse_letters(count: usize, letters: &str) -> Result<u16> {
    let known = hensel::letters(count);
    if letters.is_empty() {
        return Err(Error::invalid(format!("\"{count}-\" must be followed by letters")));
    }
    letters.chars().try_fold(0, |set, letter| match known.find(letter) {
        Some(index) => Ok(set | 1 << index),
        None if known.is_empty() => {
            Err(Error::invalid(format!("{count} takes no letters, but {letter:?} follows it")))
        }
        None => Err(Error::invalid(format!("{count} takes the letters {known}, not {letter:?}"))),
    })
}

fn spell(list: &List) -> String {
    let spell_count = |(count, &set): (usize, &u16)| {
        let letters = |set: u16| -> String {
            let letters = hensel::letters(count).char_indices();
            letters.filter(|(index, _)| set >> index & 1 == 1).map(|(_, letter)| letter).collect()
        };
        match (letters(set), letters(!set)) {
            (_, absent) if absent.is_empty() => count.to_string(),
            (present, absent) if absent.len() + 1 < present.len() => format!("{count}-{absent}"),
            (present, _) => format!("{count}{present}"),
        }
    };
    list.iter().enumerate().filter(|(_, set)| **set != 0).map(spell_count).collect()
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}{}", spell(&self.birth), spell(&self.survival), self.neighbourhood.suffix())
    }
}
