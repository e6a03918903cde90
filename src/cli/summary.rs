//! The facts that `run` and `info` report, as text, JSON and CSV.

use std::fmt;

use life_core::{Int, Pattern, Rect, Rule, Simulation};
use life_picture::numbers::grouped;
use serde_json::{Value, json};

pub struct Summary {
    pub generation: Int,
    pub population: Int,
    rule: Rule,
    bounds: Option<Rect>,
}

impl Summary {
    pub const CSV_HEADER: &str = "generation,population,x,y,width,height";

    pub fn of_pattern(pattern: &Pattern) -> Self {
        Self {
            generation: pattern.generation().clone(),
            population: pattern.population(),
            rule: pattern.rule().clone(),
            bounds: pattern.bounds(),
        }
    }

    pub fn of_simulation(simulation: &Simulation) -> Self {
        Self {
            generation: simulation.generation().clone(),
            population: simulation.population(),
            rule: simulation.rule().clone(),
            bounds: simulation.bounds(),
        }
    }

    /// Reads a row that [`csv`](Self::csv) wrote.
    pub fn from_csv(row: &str, rule: &Rule) -> Option<Self> {
        let fields = Vec::from_iter(row.split(','));
        let (&[generation, population], bounds) = fields.split_first_chunk()?;
        let bounds = match <[&str; 4]>::try_from(bounds).ok()? {
            ["", "", "", ""] => None,
            numbers => {
                let [x, y, width, height] = numbers.map(|number| number.parse::<Int>().ok());
                Some(Rect::new(x?, y?, width?, height?))
            }
        };
        Some(Self {
            generation: generation.parse().ok()?,
            population: population.parse().ok()?,
            rule: rule.clone(),
            bounds,
        })
    }

    /// Whether, under a rule with B0, the cells that are stored and counted are the dead ones.
    fn is_inverted(&self) -> bool {
        self.rule.background(&self.generation) != 0
    }

    /// Numbers are strings, since they can outgrow what JSON readers hold exactly.
    pub fn json(&self) -> Value {
        json!({
            "generation": self.generation,
            "population": self.population,
            "rule": self.rule.to_string(),
            "bounds": self.bounds,
            "states": self.rule.states(),
            "background": if self.is_inverted() { "alive" } else { "dead" },
        })
    }

    /// When nothing lives, the bounds are empty fields.
    pub fn csv(&self) -> String {
        let Self { generation, population, .. } = self;
        match &self.bounds {
            Some(Rect { x, y, width, height }) => {
                format!("{generation},{population},{x},{y},{width},{height}")
            }
            None => format!("{generation},{population},,,,"),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Four digits read well enough without a comma, and are how lifespans are usually quoted.
        let number =
            |number: &Int| if number.to_f64().abs() < 1e4 { number.to_string() } else { grouped(number) };
        writeln!(f, "generation  {}", number(&self.generation))?;
        writeln!(f, "population  {}", number(&self.population))?;
        writeln!(f, "rule        {}", self.rule)?;
        if self.rule.states() > 2 {
            writeln!(f, "states      {}", self.rule.states())?;
        }
        if self.is_inverted() {
            writeln!(f, "background  alive: the cells that are stored and counted are the dead ones")?;
        }
        match &self.bounds {
            Some(Rect { x, y, width, height }) => {
                let [x, y, width, height] = [x, y, width, height].map(number);
                writeln!(f, "bounds      {width} x {height}, from ({x}, {y})")
            }
            None => writeln!(f, "bounds      none"),
        }
    }
}
