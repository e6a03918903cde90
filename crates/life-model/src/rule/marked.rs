//! History, Super and Investigator: a two-state rule, with further states that mark or disturb its cells.

use super::table::Table;

/// The state of History and Super rules that kills its neighbours.
pub const WALL: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    History,
    Super,
    Investigator,
}

impl Marks {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// What follows the two-state rule's name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Marked {
    pub marks: Marks,
    /// It has no B0.
    pub table: Table,
    /// The cells that count as neighbours, as bits of a table's index.
    pub neighbours: usize,
}

/// Some states, a bit each.
#[derive(Clone, Copy, PartialEq)]
struct States(u32);

impl States {
    const ODD: Self = Self(0xaaaa_aaaa);

    const fn of(states: &[u8]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    #[inline]
    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Marked {
    /// The next state of the middle of nine cells, which are in reading order.
    #[inline]
    pub fn next_state(&self, square: [u8; 9]) -> u8 {
        let bit = |place: usize| (self.neighbours as u32 >> (8 - place) & 1) << square[place];
        let beside = States((0..9).fold(0, |all, place| all | bit(place)));
        match self.marks {
            Marks::History | Marks::Super => self.next_in_super(square, beside),
            Marks::Investigator => self.next_in_investigator(square, beside),
        }
    }

    /// Whether a cell of Super in this state becomes 0 beside a wall, whatever else is there.
    #[inline]
    pub fn is_wiped_by_walls(state: u8) -> bool {
        matches!(state, 7 | 8 | 13..)
    }

    /// History is the first seven states of Super.
    #[inline]
    fn next_in_super(&self, square: [u8; 9], beside: States) -> u8 {
        let (state, lives) = (square[4], self.table.lives_in(square, |state| state % 2 == 1));
        let is_beside_life = beside.meets(States::ODD);
        match state {
            WALL => WALL,
            _ if Self::is_wiped_by_walls(state) && beside.has(WALL) => 0,
            _ if state % 2 == 1 && lives && !beside.has(WALL) => state,
            5 => 4,
            1 | 3 | 7 | 9 | 11 => state + 1,
            _ if state % 2 == 1 => 0,
            4 | 8 if lives => state - 1,
            _ if lives => newborn(States(beside.0 & States::ODD.0)),
            14 => 0,
            16 if is_beside_life || beside.has(14) => 14,
            18 if beside.has(22) => 22,
            20 if beside.has(18) => 18,
            22 if beside.has(20) => 20,
            24 if is_beside_life || beside.has(14) || beside.has(18) => 18,
            _ => state,
        }
    }

    #[inline]
    fn next_in_investigator(&self, square: [u8; 9], beside: States) -> u8 {
        const ALIVE_TO_THE_LIVING: States = States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]);
        const ALIVE_TO_THE_DEAD: States = States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]);
        const KILLERS: States = States::of(&[2, 3, 6, 7, 14, 16]);
        const MIDWIVES: States = States::of(&[8, 9, 12, 13, 14]);
        const CATALYSTS: States = States::of(&[15, 16]);
        let lives = |alive: States| u8::from(self.table.lives_in(square, |state| alive.has(state)));
        match square[4] {
            0 if beside.meets(MIDWIVES) => 1,
            0 if beside.meets(CATALYSTS) && !beside.has(1) => 0,
            0 => lives(ALIVE_TO_THE_DEAD),
            1 if beside.meets(KILLERS) => 0,
            1 => lives(ALIVE_TO_THE_LIVING),
            state @ (6 | 10 | 12 | 19) => state + 1,
            state @ (7 | 11 | 13 | 20) => state - 1,
            state => state,
        }
    }
}

/// The state in which a cell of Super is born to parents of these states.
#[inline]
fn newborn(parents: States) -> u8 {
    let highest = parents.0.checked_ilog2().unwrap_or(0) as u8;
    let others = States(parents.0 & !(1 << highest));
    let leave_no_trail = u32::MAX << 13 | 1 << 7;
    match highest {
        9.. if others == States(0) => highest,
        13.. if others == States::of(&[3]) => highest,
        9 | 11 if others == States::of(&[7]) => highest,
        _ if parents.0 & !leave_no_trail == 0 => 13,
        _ => 1,
    }
}
