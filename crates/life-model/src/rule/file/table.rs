//! `@TABLE`: three settings, and then variables and transitions.

use rustc_hash::FxHashMap;

use super::diagram::{MAX_STEPS, too_much_work};
use super::document::Section;
use super::neighbourhood::Neighbourhood;
use super::state_set::StateSet;
use super::transitions::Transitions;
use crate::error::{Error, Result};
use crate::memory::Budget;
use crate::rule::text::{parse_states, quoted, split_number};
use crate::rule::tree::Tree;

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];
const MAX_VARIABLES: usize = 100_000;
/// The most that one takes, with its values and its place in a table that grows.
const VARIABLE_BYTES: u64 = 512;

pub(super) fn parse(section: &Section, budget: Budget) -> Result<Tree> {
    let mut lines = section.lines();
    let settings = section.settings(&mut lines, SETTINGS, ':')?;
    let states = settings[0].read(parse_states)?;
    let neighbourhood = settings[1].read(Neighbourhood::named)?;
    let symmetry = settings[2].read(|name| neighbourhood.symmetry(name))?;

    let mut scope = Scope { states, variables: FxHashMap::default() };
    let mut transitions = Transitions::new(states, neighbourhood, symmetry, budget);
    for line in lines {
        line.read(|text| match line.setting(SETTINGS, ':') {
            Some((which, value)) if value.text == settings[which].text => Ok(()),
            Some((which, _)) => {
                Err(Error::invalid(format!("{} cannot change within a table", SETTINGS[which])))
            }
            None if words(text).next().is_some_and(|word| word.eq_ignore_ascii_case("var")) => {
                transitions.diagram.charge(VARIABLE_BYTES)?;
                scope.define(text)
            }
            None => scope.add_transition(text, &mut transitions),
        })?;
    }
    transitions.tree().map_err(|error| error.at_line(section.line))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut parts = line.split(|c: char| matches!(c, ',' | '=' | '{' | '}') || c.is_whitespace());
    std::iter::from_fn(
        #[inline(never)]
        move || parts.find(|word| !word.is_empty()),
    )
}

#[derive(Default)]
struct Variable {
    /// In the order that they were first listed.
    values: Vec<u8>,
    set: StateSet,
}

impl Variable {
    fn add(&mut self, state: u8) {
        if self.set.insert(state) {
            self.values.push(state);
        }
    }
}

enum Entry<'a> {
    State(u8),
    Variable(&'a Variable),
}

/// What the words of a line can stand for.
struct Scope<'a> {
    states: u16,
    variables: FxHashMap<&'a str, Variable>,
}

impl<'a> Scope<'a> {
    #[inline(never)]
    fn entry(&self, word: &str) -> Result<Entry<'_>> {
        if let Some(variable) = self.variables.get(word) {
            return Ok(Entry::Variable(variable));
        }
        // Golly ignores what follows a number, and published tables have slips such as `var a={1]`.
        let (digits, rest) = split_number(word);
        if digits.is_empty() || rest.contains(char::is_alphanumeric) {
            return Err(Error::invalid(format!("{} is neither a state nor a variable", quoted(word))));
        }
        let state = digits.parse().ok().filter(|&state: &u8| u16::from(state) < self.states);
        state.map(Entry::State).ok_or_else(|| {
            Error::invalid(format!("there is no state {} among the table's {}", quoted(word), self.states))
        })
    }

    fn define(&mut self, line: &'a str) -> Result<()> {
        let mut words = words(line).skip(1);
        let name = words.next();
        let mut variable = Variable::default();
        for word in words {
            match self.entry(word)? {
                Entry::State(state) => variable.add(state),
                Entry::Variable(other) if variable.set.includes(&other.set) => {}
                Entry::Variable(other) => other.values.iter().for_each(|&state| variable.add(state)),
            }
        }
        let name = name.filter(|_| !variable.values.is_empty());
        let name =
            name.ok_or_else(|| Error::invalid("a variable needs a name and states, as in var a={0,1}"))?;
        self.variables.insert(name, variable);
        if self.variables.len() > MAX_VARIABLES {
            return Err(Error::too_large(format!("the variables are over the limit of {MAX_VARIABLES}")));
        }
        Ok(())
    }

    /// The first `count` entries of a transition. Any more are ignored.
    fn split<'b>(&self, line: &'b str, count: usize) -> Result<Vec<&'b str>> {
        if line.contains('{') {
            return Err(Error::invalid("a transition cannot hold a set; name it first, as in var a={0,1}"));
        }
        let first = words(line).next().unwrap_or("");
        let digits = split_number(first).0;
        let has_a_digit_each = self.states <= 10
            && digits.len() >= count
            && !line.contains(',')
            && !self.variables.contains_key(first);
        let entries: Vec<_> = match has_a_digit_each {
            true => (0..count).map(|place| &digits[place..=place]).collect(),
            false => words(line).take(count).collect(),
        };
        if entries.len() < count {
            return Err(Error::invalid(format!(
                "a transition has {count} entries, and this has {}",
                entries.len()
            )));
        }
        Ok(entries)
    }

    /// Adds a line once for each way to give values to its bound variables, which are those that it names twice.
    fn add_transition(&self, line: &str, transitions: &mut Transitions) -> Result<()> {
        let cells = transitions.cells();
        let words = self.split(line, cells + 1)?;
        let (mut sets, mut bound, mut next) = (Vec::with_capacity(cells + 1), Vec::new(), 0);
        for (place, word) in words.iter().enumerate() {
            let entry = self.entry(word)?;
            let (set, values) = match &entry {
                Entry::State(state) => (StateSet::only(*state), std::slice::from_ref(state)),
                Entry::Variable(variable) => (variable.set, &variable.values[..]),
            };
            sets.push(set);
            next = values[0];
            match entry {
                _ if values.len() == 1 || words[..place].contains(word) => {}
                Entry::Variable(variable) if words[place + 1..].contains(word) => {
                    bound.push((word, &variable.values))
                }
                _ if place == cells => {
                    let cause = "must be a state, or a variable that is among the inputs";
                    return Err(Error::invalid(format!("the output {} {cause}", quoted(word))));
                }
                _ => {}
            }
        }
        // Where bindings disagree the first wins, so their order matters: the first name changes fastest.
        bound.sort_unstable();
        let bindings: u64 = bound.iter().map(|(_, values)| values.len() as u64).product();
        if bindings * cells as u64 > MAX_STEPS {
            return Err(too_much_work());
        }
        let mut inputs = sets.clone();
        for mut binding in 0..bindings as usize {
            inputs.copy_from_slice(&sets);
            for &(name, values) in &bound {
                let value = values[binding % values.len()];
                binding /= values.len();
                let places = words.iter().zip(&mut inputs).filter(|(word, _)| *word == name);
                places.for_each(|(_, input)| *input = StateSet::only(value));
                next = if words[cells] == *name { value } else { next };
            }
            let (centre, ring) = inputs[..cells].split_at_mut(1);
            transitions.add(&centre[0], ring, next)?;
        }
        Ok(())
    }
}
