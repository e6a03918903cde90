//! What a run prints.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use life_core::Simulation;
use serde_json::{Value, json};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages::note;
use crate::cli::stdout::print;
use crate::cli::summary::Summary;

pub struct Report {
    json: bool,
    /// Whether it gives way to a pattern or a plot on standard output.
    on_stderr: bool,
    started: Instant,
}

impl Report {
    pub fn start(json: bool, on_stderr: bool) -> Self {
        Self { json, on_stderr, started: Instant::now() }
    }

    pub fn is_on_terminal(&self) -> bool {
        if self.on_stderr { io::stderr().is_terminal() } else { io::stdout().is_terminal() }
    }

    pub fn print(&self, line: impl Display) -> Outcome {
        if self.on_stderr {
            io::stderr().write_all(format!("{line}\n").as_bytes()).map_err(Failure::stream)
        } else {
            print(format_args!("{line}\n"))
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn header(&self, simulation: &Simulation) -> Outcome {
        if self.json {
            return Ok(());
        }
        // The columns have no place for these.
        if let Some(name) = simulation.adapter() {
            note(format_args!("the graphics adapter is {name}"));
        }
        match [0, 1].map(|generation| simulation.rule().background(&generation.into())) {
            [_, 0] => {}
            [0, _] => note("in odd generations the background is alive, and the rows count the dead cells"),
            _ => note("the background is alive, and the rows count the dead cells"),
        }
        self.print(Summary::CSV_HEADER)
    }

    pub fn row(&self, summary: &Summary, simulation: &Simulation) -> Outcome {
        if self.json { self.print(self.to_json(summary, simulation)) } else { self.print(summary.csv()) }
    }

    pub fn summary(&self, simulation: &Simulation) -> String {
        let summary = Summary::of_simulation(simulation);
        if self.json {
            return self.to_json(&summary, simulation).to_string();
        }
        let array = simulation.bitmap_array().map(|array| {
            format!("array       {} x {}, resizes: {}\n", array.area.width, array.area.height, array.resizes)
        });
        let (engine, seconds) = (simulation.engine(), self.started.elapsed().as_secs_f64());
        let adapter = simulation.adapter().map(|name| format!("adapter     {name}\n"));
        format!("{summary}{}engine      {engine}, {seconds:.3} s", array.or(adapter).unwrap_or_default())
    }

    fn to_json(&self, summary: &Summary, simulation: &Simulation) -> Value {
        let mut json = summary.json();
        json["engine"] = simulation.engine().to_string().into();
        json["seconds"] = (self.started.elapsed().as_micros() as f64 / 1e6).into();
        if let Some(name) = simulation.adapter() {
            json["adapter"] = name.into();
        }
        if let Some(array) = simulation.bitmap_array() {
            let (width, height) = (array.area.width.to_u64(), array.area.height.to_u64());
            json["bitmap"] = json!({"width": width, "height": height, "resizes": array.resizes});
        }
        json
    }
}
