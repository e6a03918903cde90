//! `life identify`.

use life_core::analysis::{
    Census, Identity, Kind, ObjectCount, Reason, Speed, identify, identify_with_period,
};
use life_picture::numbers::{grouped, span};

use crate::cli::analysis::{StudyArgs, census_text, note_limit, object_title};
use crate::cli::failure::Outcome;
use crate::cli::messages::note;
use crate::cli::parse;

pub const ABOUT: &str =
    "Say what a pattern is: a still life, oscillator, spaceship, gun or puffer, or what it settles into";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "\
Examples:
  life identify copperhead
  life identify xq4_153 --json
  life identify large.rle --max-time 5m
  life identify demonoid.mc --period 438852")]
pub struct Args {
    #[command(flatten)]
    study: StudyArgs,

    /// Check that it recurs after N generations, by one jump of HashLife. For periods that are too long to find
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<u64>, help_heading = None)]
    period: Option<u64>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let identity = self.study.report(
            |pattern, options| match self.period {
                Some(period) => identify_with_period(pattern, period, options),
                None => identify(pattern, options),
            },
            as_text,
        )?;
        if let Some(reason @ Reason::WrongPeriod(_)) = identity.reason {
            note(reason);
        }
        note_limit(identity.limit, (identity.kind() != Kind::Unknown).then_some("the answer was complete"));
        Ok(())
    }
}

fn is_one_object(census: &Census) -> bool {
    matches!(&census.objects[..], [only] if only.count == 1)
}

fn as_text(identity: &Identity) -> String {
    let is_still = identity.kind() == Kind::StillLife;
    let (profile, measures) = (identity.profile().cloned().unwrap_or_default(), identity.measures());
    let moves = identity.speed().map(|Speed { dx, dy, .. }| {
        let parts =
            [(dx, "right"), (-dx, "left"), (dy, "down"), (-dy, "up")].into_iter().filter(|part| part.0 > 0);
        Vec::from_iter(parts.map(|(cells, way)| format!("{} {way}", grouped(cells)))).join(" and ")
            + " each period"
    });
    let rounded = |value: f64| ((value * 100.0).round() / 100.0).to_string();
    let counted = |object: &ObjectCount| format!("{} × {}", grouped(object.count), object_title(object));
    let emits = identity
        .emits()
        .map(|objects| Vec::from_iter(objects.iter().map(counted)).join(", ") + " each period");
    let exponent = identity.growth_exponent().filter(|_| identity.kind() == Kind::Unknown);
    let rows = [
        ("name", identity.title()),
        ("kind", Some(identity.kind().to_string().replace('-', " "))),
        ("period", identity.period().filter(|_| !is_still).map(grouped)),
        ("mod", identity.modulus().filter(|_| !is_still).map(grouped)),
        ("speed", identity.speed().map(|speed| speed.to_string())),
        ("moves", moves),
        ("emits", emits),
        ("growth", exponent.map(|exponent| format!("about t^{exponent} (an estimate)"))),
        ("population", measures.map(|measures| span(&measures.population, grouped))),
        ("heat", measures.filter(|_| !is_still).map(|measures| rounded(measures.heat))),
        ("volatility", identity.volatility().map(rounded)),
        ("symmetry", profile.symmetry.map(|symmetry| symmetry.to_string())),
        ("min rule", profile.rules.as_ref().map(|rules| rules[0].to_string())),
        ("max rule", profile.rules.as_ref().map(|rules| rules[1].to_string())),
        ("apgcode", identity.apgcode().map(String::from)),
    ];
    let lines = rows.into_iter().filter_map(|(key, value)| Some(format!("{key:12}{}\n", value?)));
    let census = identity.census().filter(|census| identity.period().is_none() || !is_one_object(census));
    lines.chain(census.map(census_text)).collect()
}
