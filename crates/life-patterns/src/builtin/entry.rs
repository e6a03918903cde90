//! One built-in pattern.

use std::str::Split;

use super::category::Category;
use super::facts::{Facts, keys_in};
use crate::pattern::Pattern;

/// A well-known pattern. See [`builtins`](super::builtins).
#[derive(Debug)]
pub struct Builtin {
    /// Its line of the catalogue.
    #[doc(hidden)]
    pub row: &'static str,
}

/// The columns of the catalogue. Any but the name, the category and the cells may be empty.
#[derive(Clone, Copy)]
enum Column {
    Name,
    /// With `;` between them.
    Aliases,
    /// What analysis calls it, if not its name. `-` is for the example of a general term, which names nothing.
    Label,
    /// What people call it, if not its label.
    Title,
    Category,
    /// As it displays, if it is not Life.
    Rule,
    Credit,
    Description,
    /// Its behaviour, where analysis cannot tell.
    Claim,
    /// The first of the seven columns of [`Facts`].
    Kind,
    Keys = 15,
    /// RLE, or an apgcode.
    Cells,
}

impl Builtin {
    fn columns_from(&self, first: Column) -> std::iter::Skip<Split<'static, char>> {
        self.row.split('\t').skip(first as usize)
    }

    fn column(&self, column: Column) -> &'static str {
        self.columns_from(column).next().expect("the tests read every entry")
    }

    fn given(&self, column: Column) -> Option<&'static str> {
        Some(self.column(column)).filter(|text| !text.is_empty())
    }

    /// Its name, such as `gosper-gun`.
    pub fn name(&self) -> &'static str {
        self.column(Column::Name)
    }

    /// The other names that give it.
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.column(Column::Aliases).split_terminator(';')
    }

    /// What people call it, such as `Gosper glider gun`.
    pub fn title(&self) -> &'static str {
        self.given(Column::Title).or(self.label()).unwrap_or(self.name())
    }

    /// What analysis calls it. The example of a general term, such as `reflector`, has no label.
    pub fn label(&self) -> Option<&'static str> {
        Some(self.given(Column::Label).unwrap_or(self.name())).filter(|&label| label != "-")
    }

    /// What it is listed under.
    pub fn category(&self) -> Category {
        Category::named(self.column(Column::Category)).expect("the tests read every entry")
    }

    /// Its rule, as that displays.
    pub fn rule(&self) -> &'static str {
        self.given(Column::Rule).unwrap_or("B3/S23")
    }

    /// One sentence on why it is known, or nothing.
    pub fn description(&self) -> &'static str {
        self.column(Column::Description)
    }

    /// Who found it, and when, as far as that is known. It may be empty.
    pub fn credit(&self) -> &'static str {
        self.column(Column::Credit)
    }

    #[doc(hidden)]
    pub fn facts(&self) -> Facts {
        Facts::read(self.columns_from(Column::Kind)).expect("the tests read every entry")
    }

    #[doc(hidden)]
    pub fn keys(&self) -> impl Iterator<Item = u64> + use<> {
        keys_in(self.column(Column::Keys))
    }

    /// What it does, in a few words, such as `oscillator, period 3`.
    pub fn behaviour(&self) -> String {
        let (facts, category) = (self.facts(), self.category());
        match self.given(Column::Claim) {
            Some(claim) => claim.into(),
            None if facts.period.is_some() => facts.behaviour(),
            None if matches!(category, Category::Methuselah | Category::Seed) && facts.lifespan.is_some() => {
                format!("{category}, {}", facts.behaviour())
            }
            // What is left of a reaction or of a piece of agar says little about it.
            None => category.to_string(),
        }
    }

    /// Its cells, with the top-left corner of their bounding box at (0, 0), and its name and credit. A
    /// History or Super pattern has its marks.
    pub fn pattern(&self) -> Pattern {
        let rule = self.given(Column::Rule).map(|rule| format!("#r {rule}\n")).unwrap_or_default();
        let pattern: Pattern =
            (rule + self.column(Column::Cells)).parse().expect("the tests read every entry");
        let credit = self.given(Column::Credit).map(|credit| format!("Credit: {credit}"));
        pattern
            .with_name(self.name())
            .with_comments(self.given(Column::Description).into_iter().chain(credit.as_deref()))
    }
}
