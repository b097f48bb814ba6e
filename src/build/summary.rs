//! Puts into words what mining has read, and what it has not.

use framewright_pipeline::{FileError, Mined, PARSER_ADVICE};

use super::log::Log;
use super::report::Message;
use crate::english::counted;

/// Tells what was mined in so many seconds.
pub fn tell(mined: &Mined, has_terms: bool, seconds: f64, log: &mut Log) {
    let totals = mined.counts.totals;
    mined.warnings.iter().for_each(|warning| log.warn(warning));
    mined.broken.iter().for_each(|sentence| log.warn(sentence));
    for message in unread(&mined.left_out, totals.broken, mined.passed_over, &mined.unknown) {
        log.say(message);
    }
    if !mined.unparsed.is_empty() {
        log.warn(format_args!(
            "text that is not parsed was passed over, such as {}; to read it, {PARSER_ADVICE}",
            mined.unparsed.join(", ")
        ));
    }
    if mined.retracted + mined.superseded > 0 {
        log.sum_up(format!(
            "left out {} and {} superseded or deleted",
            counted(mined.retracted, "retracted document"),
            mined.superseded
        ));
    }
    if mined.other_language > 0 {
        log.sum_up(other_language(mined.other_language));
    }
    if mined.settings_changed {
        log.sum_up(
            "the terms, the parser or other settings have changed, so everything was mined again",
        );
    } else if mined.reused > 0 {
        log.sum_up(format!(
            "reused the counts of {}, and mined {}",
            counted(mined.reused, "file"),
            mined.files - mined.reused
        ));
    }
    if mined.parsed + mined.cached > 0 {
        let cached =
            (mined.cached > 0).then(|| format!(", and took {} from the cache", mined.cached));
        let parsed = counted(mined.parsed, "sentence");
        log.sum_up(format!("parsed {parsed}{}", cached.unwrap_or_default()));
    }
    let matched = has_terms.then(|| format!("; {} mention an event", totals.matched));
    log.sum_up(format!(
        "read {} in {} from {} in {seconds:.1} s ({:.0} a second){}",
        counted(totals.sentences, "sentence"),
        counted(mined.counts.document_count(), "document"),
        counted(mined.files, "file"),
        totals.sentences as f64 / seconds,
        matched.unwrap_or_default(),
    ));
}

pub fn other_language(documents: u64) -> String {
    format!("left out text in another language than English, in {}", counted(documents, "document"))
}

/// The messages for the files and sentences that were not read.
pub fn unread(
    left_out: &[FileError],
    broken: u64,
    passed_over: u64,
    unknown: &[String],
) -> Vec<Message> {
    let mut messages: Vec<Message> =
        left_out.iter().map(|error| Message::Warning(format!("{error} (left out)"))).collect();
    if broken > 0 {
        messages.push(Message::Warning(format!("skipped {}", counted(broken, "broken sentence"))));
    }
    if passed_over > 0 {
        let mut text = format!("passed over {}", counted(passed_over, "file"));
        if !unknown.is_empty() {
            text = format!("{text}; of no known format: {}", unknown.join(", "));
        }
        messages.push(Message::Note(text));
    }
    messages
}
