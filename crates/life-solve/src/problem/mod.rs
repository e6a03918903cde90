//! What can be asked for.

mod drawing;
pub(crate) mod task;

pub use drawing::Drawing;
use life_model::cells::Transform;
use life_model::rect::Rect;
use life_model::rule::Rule;
use life_patterns::pattern::Pattern;

/// What to find, under any rule of two states and range 1 without B0.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a search has only one")]
pub enum Problem {
    /// A still life, oscillator or spaceship.
    Periodic(Periodic),
    /// A predecessor.
    Parent(Parent),
}

/// A pattern on the plane that is not empty, and first recurs after `period` generations.
#[derive(Clone, Debug)]
pub struct Periodic {
    /// Where its generations from 0 to `period` − 1 all lie.
    pub space: Space,
    /// 1 for a still life.
    pub period: u32,
    /// How far right and down a period moves it.
    pub shift: (i64, i64),
    /// What leaves every generation unchanged, about the middle of the space.
    pub symmetries: Vec<Transform>,
    /// It must have no grid.
    pub rule: Rule,
}

/// Where a [`Periodic`] pattern lies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Space {
    /// A box of this width and height, from (0, 0).
    Box(u64, u64),
    /// So many columns, and any number of rows. The pattern cannot move sideways.
    Width(u64),
    /// The box of a drawing, which generation 0 completes.
    Drawing(Drawing),
}

/// A pattern that becomes `target`, under its rule and on its grid.
#[derive(Clone, Debug)]
pub struct Parent {
    /// What it must become, with no other cell alive.
    pub target: Pattern,
    /// After how many generations.
    pub back: u32,
    /// The earlier generations lie in the target's bounding box, grown by so much. The default is all of a finite grid,
    /// and otherwise 3 more than `back`.
    pub margin: Option<u32>,
    /// In place of a margin: only these cells of the target are fixed, and all else is free. If no parent exists then,
    /// whatever holds these cells is a Garden of Eden.
    pub window: Option<Rect>,
    /// What leaves every earlier generation unchanged, about the middle of the area that it may take.
    pub symmetries: Vec<Transform>,
}

impl Problem {
    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        match self {
            Self::Periodic(problem) => &problem.rule,
            Self::Parent(problem) => problem.target.rule(),
        }
    }
}

impl Periodic {
    /// An oscillator under Life, with no symmetry.
    pub fn new(space: Space, period: u32) -> Self {
        Self { space, period, shift: (0, 0), symmetries: Vec::new(), rule: Rule::default() }
    }
}

impl Parent {
    /// The generation before `target`.
    pub fn new(target: Pattern) -> Self {
        Self { target, back: 1, margin: None, window: None, symmetries: Vec::new() }
    }
}

impl From<Periodic> for Problem {
    fn from(problem: Periodic) -> Self {
        Self::Periodic(problem)
    }
}

impl From<Parent> for Problem {
    fn from(problem: Parent) -> Self {
        Self::Parent(problem)
    }
}
