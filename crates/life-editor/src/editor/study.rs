//! Answers to questions about the pattern.

use anyhow::Result;
use life_core::{AnalysisOptions, Census, Identity, Pattern};
use life_picture::numbers::{readable, span};

use super::Editor;
use crate::event::{Event, Report, sentence};
use crate::work::tasks::TaskKind;

const MAX_COMMENTS: usize = 2000;
const MAX_COMMENT_LENGTH: usize = 2000;

impl Editor {
    pub(super) fn about(&mut self) {
        let (shown, pattern) = (self.shown(), self.pattern());
        let bounds = shown.bounds.as_ref();
        let table = facts([
            ("Rule", Some(pattern.rule().to_string())),
            ("Generation", Some(readable(pattern.generation()))),
            ("Population", Some(readable(&shown.population))),
            ("Size", bounds.map(|area| format!("{} × {}", readable(&area.width), readable(&area.height)))),
            ("Top left", bounds.map(|area| format!("x {}, y {}", readable(&area.x), readable(&area.y)))),
        ]);
        let shortened = |text: &str| text.chars().take(MAX_COMMENT_LENGTH).collect();
        let lines = pattern.comments().iter().take(MAX_COMMENTS).map(|line| shortened(line)).collect();
        let title = shortened(pattern.name().unwrap_or("Untitled"));
        self.events.push(Event::Report(Report { title, lines, table }));
    }

    pub(super) fn identify(&mut self) {
        self.study("Identifying", |pattern, options| {
            Ok(identity_report(&life_core::identify(pattern, options)?))
        });
    }

    pub(super) fn census(&mut self) {
        self.study("Counting", |pattern, options| Ok(census_report(&life_core::census(pattern, options)?)));
    }

    /// Reports on the selection, or else on the whole pattern.
    fn study(&mut self, label: &'static str, examine: fn(&Pattern, &AnalysisOptions) -> Result<Report>) {
        let Some(area) = self.scope() else { return };
        let (pattern, mut options) = (self.pattern().clone(), AnalysisOptions::default());
        options.settings = self.settings.clone();
        let subject = if self.document.now.selection.is_some() { "selection" } else { "pattern" };
        let work = move |monitor| {
            options.settings.monitor = monitor;
            let report = examine(&pattern.cropped(&area)?, &options)?;
            Ok(Report { title: format!("{} of the {subject}", report.title), ..report })
        };
        self.start_task(TaskKind::Inquiry, label, work, |editor, report| {
            editor.events.push(Event::Report(report))
        });
    }
}

fn facts<const N: usize>(rows: [(&str, Option<String>); N]) -> Vec<[String; 3]> {
    rows.into_iter().filter_map(|(label, value)| Some([label.into(), value?, String::new()])).collect()
}

fn identity_report(identity: &Identity) -> Report {
    let population = identity.population.as_ref().map(|range| span(range, readable));
    let table = facts([
        ("Population", population),
        (
            "Moves",
            identity.displacement.filter(|&by| by != (0, 0)).map(|(x, y)| format!("({x}, {y}) each period")),
        ),
        (
            "Heat",
            identity
                .heat
                .filter(|&heat| heat > 0.0)
                .map(|heat| format!("{heat:.1} cells change a generation")),
        ),
        ("apgcode", identity.apgcode.clone()),
    ]);
    Report { title: "Identity".into(), lines: vec![identity.to_string()], table }
}

fn census_report(census: &Census) -> Report {
    let table = census.objects.iter().map(|object| match object.name {
        Some(name) => [readable(&object.count.into()), name.into(), object.apgcode.clone()],
        None => [readable(&object.count.into()), object.apgcode.clone(), String::new()],
    });
    // The table lists the objects, so the sentence need not.
    let summary = census.to_string();
    let outcome = summary.rsplit_once(':').filter(|_| !census.objects.is_empty()).map(|(start, _)| start);
    Report {
        title: "Census".into(),
        lines: vec![sentence(outcome.unwrap_or(&summary).into())],
        table: table.collect(),
    }
}
