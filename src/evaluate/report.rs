//! The figures of an evaluation, as tables and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::{Serialize, Serializer};

use crate::english::counted;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Default)]
pub struct Share {
    right: usize,
    total: usize,
}

impl Share {
    pub fn add(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
        self.total += 1;
    }

    fn value(self) -> Option<f64> {
        (self.total > 0).then(|| self.right as f64 / self.total as f64)
    }

    /// Wilson's interval.
    fn interval(self) -> Option<[f64; 2]> {
        let (share, n) = (self.value()?, self.total as f64);
        let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        Some(
            [-spread, spread].map(|side| {
                ((share + Z * Z / (2.0 * n) + side) / (1.0 + Z * Z / n)).clamp(0.0, 1.0)
            }),
        )
    }

    fn percent(self) -> String {
        self.value().map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
    }

    fn with_interval(self) -> String {
        let interval =
            self.interval().map(|[low, high]| format!(" ({:.0}-{:.0})", 100.0 * low, 100.0 * high));
        self.percent() + &interval.unwrap_or_default()
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({"share": self.value(), "right": self.right, "total": self.total, "interval": self.interval()}).serialize(serializer)
    }
}

#[derive(Default, serde::Serialize)]
pub struct Ranks {
    best_1: Share,
    best_5: Share,
}

impl Ranks {
    /// Counts an item by the rank of the first candidate that has it right.
    pub fn add(&mut self, rank: Option<usize>) {
        self.best_1.add(rank == Some(0));
        self.best_5.add(rank.is_some());
    }
}

#[derive(Default, serde::Serialize)]
pub struct Accuracy {
    pub strict: Ranks,
    pub voice_neutral: Ranks,
}

impl Accuracy {
    fn shares(&self) -> [Share; 4] {
        [
            self.strict.best_1,
            self.strict.best_5,
            self.voice_neutral.best_1,
            self.voice_neutral.best_5,
        ]
    }
}

#[derive(Default, serde::Serialize)]
pub struct ScorerReport {
    pub coverage: Share,
    #[serde(flatten)]
    pub overall: Accuracy,
    pub by_role: BTreeMap<String, Accuracy>,
    pub by_arity: BTreeMap<usize, Accuracy>,
}

#[derive(serde::Serialize)]
pub struct Report {
    pub events: usize,
    #[serde(serialize_with = "crate::generate::as_map")]
    pub scorers: Vec<(&'static str, ScorerReport)>,
}

impl Report {
    fn breakdown<K: fmt::Display + Ord>(
        &self,
        f: &mut fmt::Formatter,
        title: &str,
        part: impl Fn(&ScorerReport) -> &BTreeMap<K, Accuracy>,
    ) -> fmt::Result {
        let Some((_, first)) = self.scorers.first() else { return Ok(()) };
        let width = part(first)
            .keys()
            .map(|key| key.to_string().chars().count())
            .fold(title.len(), usize::max);
        write!(f, "\nBy {title}, 1-best: strict / voice-neutral\n{title:width$}  items")?;
        self.scorers.iter().try_for_each(|(name, _)| write!(f, " {name:>15}"))?;
        for (key, accuracy) in part(first) {
            write!(f, "\n{:width$} {:>6}", key.to_string(), accuracy.strict.best_1.total)?;
            for (_, report) in &self.scorers {
                let [strict, _, neutral, _] = part(report)[key].shares().map(Share::percent);
                write!(f, " {strict:>8}/{neutral:>6}")?;
            }
        }
        writeln!(f)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [items, _, in_clauses, _] = self
            .scorers
            .first()
            .map_or([0; 4], |(_, report)| report.overall.shares().map(|share| share.total));
        writeln!(
            f,
            "{}, {}, {in_clauses} of them in clauses; 95% intervals in brackets\n",
            counted(self.events, "event"),
            counted(items, "role")
        )?;
        writeln!(
            f,
            "{:8} {:>8} {:>17} {:>17} {:>17} {:>17}",
            "scorer",
            "coverage",
            "strict 1-best",
            "strict 5-best",
            "neutral 1-best",
            "neutral 5-best"
        )?;
        for (name, report) in &self.scorers {
            write!(f, "{name:8} {:>8}", report.coverage.percent())?;
            report
                .overall
                .shares()
                .iter()
                .try_for_each(|share| write!(f, " {:>17}", share.with_interval()))?;
            writeln!(f)?;
        }
        self.breakdown(f, "role", |report| &report.by_role)?;
        self.breakdown(f, "arity", |report| &report.by_arity)
    }
}
