//! Prints what `generate` and `describe` have to say of their input.

use anyhow::Result;

use super::terminal::{note, warn};
use crate::english::counted;
use crate::{InputError, ReadingReport, Remarks};

/// A sink whose remarks go to standard error.
pub struct Remarking<S>(pub S);

impl<S> Remarks for Remarking<S> {
    type Error = anyhow::Error;

    fn warning(&mut self, text: &str) -> Result<()> {
        warn(text);
        Ok(())
    }

    fn left_out(&mut self, error: InputError) -> Result<()> {
        note(format_args!("error: {error}"));
        Ok(())
    }
}

pub fn note_passed_over(report: &ReadingReport) {
    if report.passed_over > 0 {
        note(format_args!("passed over {}", counted(report.passed_over, "file")));
    }
    if report.undescribed > 0 {
        note(format_args!(
            "passed over {} of the ontologies, which only name the others",
            counted(report.undescribed, "event")
        ));
    }
}
