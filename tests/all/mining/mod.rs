//! The tests that need the commands that read a corpus.

#[cfg(unix)]
mod browser;
mod build;
mod builder;
mod cases;
#[cfg(unix)]
mod conservation;
mod databases;
#[cfg(unix)]
mod describing;
mod edits;
mod formats;
mod learning;
mod lexicon;
mod linking;
#[cfg(unix)]
mod manual;
mod models;
#[cfg(unix)]
mod nightly;
mod ontologies;
#[cfg(unix)]
mod operations;
mod paper;
#[cfg(unix)]
mod parsing;
mod pathways;
mod pins;
mod properties;
#[cfg(unix)]
mod raw;
#[cfg(unix)]
mod raw_text;
mod real_cases;
#[cfg(unix)]
mod real_data;
mod report;
mod saved_files;
#[cfg(unix)]
mod truth;
mod versions;
mod wording;
