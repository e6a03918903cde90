//! Findings in a form that can travel from one process to another.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::tally::{Findings, Leaders, Tally};
use crate::analysis::objects::Label;

#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    objects: Vec<ReportedObject>,
    /// Lifespans and soups.
    leaders: Vec<(u64, u64)>,
}

#[derive(Serialize, Deserialize)]
struct ReportedObject {
    apgcode: String,
    name: Option<String>,
    count: u64,
    samples: Vec<u64>,
}

impl Findings {
    pub fn into_report(self) -> Report {
        let objects = self.tally.entries.into_iter().map(|entry| ReportedObject {
            apgcode: entry.label.apgcode,
            name: entry.label.name.map(String::from),
            count: entry.count,
            samples: entry.samples,
        });
        Report { objects: objects.collect(), leaders: self.leaders.known }
    }

    pub fn merge_report(&mut self, report: Report) {
        let (mut tally, mut leaders) = (Tally::default(), Leaders::default());
        for ReportedObject { apgcode, name, count, samples } in report.objects {
            let id = tally.id(&Label { apgcode, name: name.as_deref().map(lasting) });
            (tally.entries[id].count, tally.entries[id].samples) = (count, samples);
        }
        leaders.known = report.leaders;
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
