//! Findings as text, for their journey from one process to another.
//!
//! A line is either a soup's lifespan and number, or an object's apgcode, name, count and sample soups.
//! Tabs part the fields.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::Findings;
use super::tally::{Leaders, Tally};
use crate::analysis::objects::Label;

impl Findings {
    pub fn to_text(&self) -> String {
        let objects = self.tally.entries.iter().map(|entry| {
            let samples: String = entry.samples.iter().map(|soup| format!("\t{soup}")).collect();
            format!("{}\t{}\t{}{samples}\n", entry.label.apgcode, entry.label.name.unwrap_or(""), entry.count)
        });
        let leaders = self.leaders.known.iter().map(|(lifespan, soup)| format!("{lifespan}\t{soup}\n"));
        objects.chain(leaders).collect()
    }

    /// Adds what [`to_text`](Self::to_text) wrote.
    pub fn merge_text(&mut self, text: &str) {
        let number = |field: &&str| field.parse::<u64>().expect("to_text wrote a number");
        let (mut tally, mut leaders) = (Tally::default(), Leaders::default());
        for line in text.lines() {
            match &Vec::from_iter(line.split('\t'))[..] {
                [lifespan, soup] => leaders.known.push((number(lifespan), number(soup))),
                [apgcode, name, count, samples @ ..] => {
                    let name = (!name.is_empty()).then(|| lasting(name));
                    let id = tally.id(&Label { apgcode: apgcode.to_string(), name });
                    tally.entries[id].count = number(count);
                    tally.entries[id].samples = samples.iter().map(number).collect();
                }
                _ => unreachable!("to_text wrote two fields or more"),
            }
        }
        self.tally.merge(tally);
        self.leaders.merge(leaders);
    }
}

/// Names come from fixed lists, so keeping one copy of each for good costs little.
fn lasting(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(name).copied().unwrap_or_else(|| String::from(name).leak());
    names.insert(name);
    name
}
