//! Prints what `generate` and `describe` have to say of their input.

use super::terminal::note;
use crate::english::counted;
use crate::{InputError, ReadingReport};

pub fn note_left_out(error: &InputError) {
    note(format_args!("error: {error}"));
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
