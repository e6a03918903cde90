//! `life identify`.

use life_core::Rule;
use life_core::analysis::{Identity, Kind, ObjectCount};
use life_picture::numbers::{grouped, span};
use serde_json::{Value, json};

use crate::cli::analysis::{
    BudgetArgs, IDENTIFY_TIME, census_json, census_text, note_limit, objects_json, title,
};
use crate::cli::failure::Outcome;
use crate::cli::progress::Progress;
use crate::cli::source::PatternArgs;
use crate::cli::stdout::print;

pub const ABOUT: &str =
    "Say what a pattern is: a still life, oscillator, spaceship, gun or puffer, or what it settles into";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "\
Examples:
  life identify copperhead
  life identify xq4_153 --json
  life identify large.rle --max-time 5m")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let pattern = self.pattern.load()?.pattern;
        let options =
            self.budget.options(IDENTIFY_TIME, &self.pattern.options, self.pattern.options.settings());
        let progress = Progress::of_simulation(options.settings.limits.monitor.clone(), None);
        let identity = life_core::analysis::identify(&pattern, &options)?;
        drop(progress);
        print(if self.json { format!("{}\n", as_json(&identity)) } else { as_text(&identity) })?;
        note_limit(identity.limit, (identity.kind != Kind::Unknown).then_some("the answer was complete"));
        Ok(())
    }
}

fn as_json(identity: &Identity) -> Value {
    let census = identity.census.as_ref().map(census_json).unwrap_or_default();
    let range = identity.population.as_ref();
    json!({
        "kind": identity.kind.to_string(),
        "period": identity.period,
        "dx": identity.displacement.map(|(dx, _)| dx),
        "dy": identity.displacement.map(|(_, dy)| dy),
        "speed": identity.speed(),
        "apgcode": identity.apgcode,
        "name": identity.name,
        "min_population": range.map(|range| range.start().to_string()),
        "max_population": range.map(|range| range.end().to_string()),
        "heat": identity.heat,
        "lifespan": census["lifespan"],
        "objects": census["objects"],
        "limit": identity.limit.map(|limit| limit.to_string()),
        "mod": identity.modulus,
        "volatility": identity.volatility,
        "symmetry": identity.symmetry.map(|symmetry| symmetry.to_string()),
        "min_rule": identity.min_rule.as_ref().map(Rule::to_string),
        "max_rule": identity.max_rule.as_ref().map(Rule::to_string),
        "emits": identity.emits.as_deref().map(objects_json),
        "growth_exponent": identity.growth_exponent,
    })
}

fn as_text(identity: &Identity) -> String {
    let is_still = identity.kind == Kind::StillLife;
    let population = identity.population.as_ref().map(|range| span(range, grouped));
    let moves = identity.displacement.filter(|&shift| shift != (0, 0)).map(|(dx, dy)| {
        let parts =
            [(dx, "right"), (-dx, "left"), (dy, "down"), (-dy, "up")].into_iter().filter(|part| part.0 > 0);
        Vec::from_iter(parts.map(|(cells, way)| format!("{} {way}", grouped(cells)))).join(" and ")
            + " each period"
    });
    let rounded = |value: f64| ((value * 100.0).round() / 100.0).to_string();
    let counted =
        |object: &ObjectCount| format!("{} × {}", grouped(object.count), title(&object.apgcode, object.name));
    let emits = identity
        .emits
        .as_ref()
        .map(|objects| Vec::from_iter(objects.iter().map(counted)).join(", ") + " each period");
    let exponent = identity.growth_exponent.filter(|_| identity.kind == Kind::Unknown);
    let rows = [
        ("name", identity.name.map(String::from)),
        ("kind", Some(identity.kind.to_string().replace('-', " "))),
        ("period", identity.period.filter(|_| !is_still).map(grouped)),
        ("mod", identity.modulus.filter(|_| !is_still).map(grouped)),
        ("speed", identity.speed()),
        ("moves", moves),
        ("emits", emits),
        ("growth", exponent.map(|exponent| format!("about t^{exponent} (an estimate)"))),
        ("population", population),
        ("heat", identity.heat.filter(|_| !is_still).map(rounded)),
        ("volatility", identity.volatility.map(rounded)),
        ("symmetry", identity.symmetry.map(|symmetry| symmetry.to_string())),
        ("min rule", identity.min_rule.as_ref().map(Rule::to_string)),
        ("max rule", identity.max_rule.as_ref().map(Rule::to_string)),
        ("apgcode", identity.apgcode.clone()),
    ];
    let lines = rows.into_iter().filter_map(|(key, value)| Some(format!("{key:12}{}\n", value?)));
    let census =
        identity.census.as_ref().filter(|census| identity.period.is_none() || census.objects.len() > 1);
    lines.chain(census.map(census_text)).collect()
}
