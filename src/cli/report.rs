//! The JSON of `--report`.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use framewright_pipeline::Mined;
use serde_json::{Value, json};

use super::Outcome;

/// What a run has done so far. A failed run reports as far as it came.
pub struct Report {
    fields: Value,
    start: Instant,
    lap: Instant,
}

impl Report {
    pub fn new() -> Report {
        let now = Instant::now();
        Report {
            fields: json!({"status": null, "error": null, "seconds": {}}),
            start: now,
            lap: now,
        }
    }

    /// Notes that a stage has ended.
    pub fn lap(&mut self, stage: &str) {
        self.fields["seconds"][stage] =
            std::mem::replace(&mut self.lap, Instant::now()).elapsed().as_secs_f64().into();
    }

    pub fn set(&mut self, key: &str, value: Value) {
        self.fields[key] = value;
    }

    /// Notes the stages of mining, which have just ended, and what they found.
    pub fn mined(&mut self, mined: &Mined) {
        let totals = mined.counts.totals;
        let texts = |items: &mut dyn Iterator<Item = String>| Value::from_iter(items);
        self.lap = Instant::now();
        for (stage, seconds) in &mined.seconds {
            self.fields["seconds"][stage] = (*seconds).into();
        }
        self.set(
            "files",
            json!({
                "read": mined.files - mined.reused,
                "reused": mined.reused,
                "left_out": mined.left_out.len(),
                "passed_over": mined.passed_over,
            }),
        );
        self.set("sentences", totals.sentences.into());
        self.set("matched_sentences", totals.matched.into());
        self.set("broken_sentences", totals.broken.into());
        self.set("documents", mined.counts.document_count().into());
        self.set("superseded_documents", mined.superseded.into());
        self.set("retracted_documents", mined.retracted.into());
        self.set("other_language_documents", mined.other_language.into());
        self.set("parser", json!({"parsed": mined.parsed, "cached": mined.cached}));
        self.set("left_out", texts(&mut mined.left_out.iter().map(ToString::to_string)));
        self.set(
            "warnings",
            texts(
                &mut mined
                    .warnings
                    .iter()
                    .cloned()
                    .chain(mined.broken.iter().map(ToString::to_string)),
            ),
        );
    }

    /// Replaces the file atomically.
    pub fn write(mut self, path: &Path, outcome: &Result<Outcome>) -> Result<()> {
        self.set("status", outcome.as_ref().map_or(1, |outcome| outcome.status()).into());
        self.set("error", outcome.as_ref().err().map(ToString::to_string).into());
        self.fields["seconds"]["total"] = self.start.elapsed().as_secs_f64().into();
        let text = format!("{:#}\n", self.fields);
        let written = if path.exists() && !path.is_file() {
            std::fs::OpenOptions::new()
                .write(true)
                .open(path)
                .and_then(|mut device| device.write_all(text.as_bytes()))
        } else {
            framewright_core::store::replace(path, |file| file.write_all(text.as_bytes()))
        };
        written.map_err(|e| anyhow::anyhow!("{}: cannot write the report: {e}", path.display()))
    }
}
