//! Findings in a form that can travel from one process to another.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::findings::Findings;
use super::leaders::Leaders;
use super::tally::Tally;
use crate::library::lasting;
use crate::objects::Label;
use crate::options::Resource;

#[derive(Serialize, Deserialize)]
pub struct Report {
    soups: Range<u64>,
    objects: Vec<ReportedObject>,
    unsettled: Vec<(u64, Resource)>,
    /// Bounds on lifespans, and soups. Only rank 0 works out exact ones.
    pending: Vec<(u64, u64)>,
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
            apgcode: entry.label.apgcode.to_string(),
            name: entry.label.name.map(String::from),
            count: entry.count,
            samples: entry.samples,
        });
        let (soups, unsettled) = (self.soups, self.tally.unsettled);
        Report { soups, objects: objects.collect(), unsettled, pending: self.leaders.pending }
    }

    pub fn from_report(Report { soups, objects, unsettled, pending }: Report) -> Self {
        let mut tally = Tally::default();
        tally.unsettled = unsettled;
        for ReportedObject { apgcode, name, count, samples } in objects {
            tally.add_entry(
                &Label { apgcode: apgcode.into(), name: name.as_deref().map(lasting) },
                count,
                &samples,
            );
        }
        Self { soups, tally, leaders: Leaders { pending, ..Leaders::default() } }
    }
}
