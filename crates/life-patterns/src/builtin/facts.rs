//! What analysis has found out about a pattern, kept so that it need not be run again.

use std::fmt;

use life_model::speed::Speed;

/// It displays as seven columns with tabs between them, in the catalogue and in the index of a folder alike.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "most are as `identify` has them")]
pub struct Facts {
    pub kind: String,
    pub period: Option<u64>,
    pub speed: Option<Speed>,
    pub lifespan: Option<u64>,
    /// The population at the end of its lifespan.
    pub remains: Option<u64>,
    /// What analysis knows it by.
    pub keys: Vec<u64>,
}

impl Facts {
    /// Takes its columns from the start of `columns`.
    pub fn read<'a>(mut columns: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut next = || columns.next();
        let (kind, period, dx, dy) =
            (next()?, next()?.parse().ok(), next()?.parse().ok(), next()?.parse().ok());
        let speed = period.zip(dx.zip(dy)).map(|(period, (dx, dy))| Speed { dx, dy, period });
        let (lifespan, remains) = (next()?.parse().ok(), next()?.parse().ok());
        Some(Self { kind: kind.into(), period, speed, lifespan, remains, keys: keys_in(next()?).collect() })
    }

    /// What it does, in a few words, such as `oscillator, period 3`.
    pub fn behaviour(&self) -> String {
        let kind = self.kind.replace('-', " ");
        match (self.speed, self.period, self.lifespan) {
            (Some(speed), ..) => format!("{kind}, {speed}"),
            (_, Some(period), _) if self.kind != "still-life" => format!("{kind}, period {period}"),
            (.., Some(lifespan)) if self.remains == Some(0) => format!("vanishes at {lifespan}"),
            (.., Some(lifespan)) => format!("settles at {lifespan}"),
            _ => kind,
        }
    }
}

pub(super) fn keys_in(column: &str) -> impl Iterator<Item = u64> {
    column.split(' ').filter_map(|key| u64::from_str_radix(key, 16).ok())
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn text(number: Option<impl ToString>) -> String {
            number.map(|number| number.to_string()).unwrap_or_default()
        }
        let (dx, dy) = self.speed.map(|speed| (speed.dx, speed.dy)).unzip();
        let numbers = [text(self.period), text(dx), text(dy), text(self.lifespan), text(self.remains)];
        let keys = Vec::from_iter(self.keys.iter().map(|key| format!("{key:x}")));
        write!(f, "{}\t{}\t{}", self.kind, numbers.join("\t"), keys.join(" "))
    }
}
