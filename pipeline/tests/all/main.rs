//! Tests of the pipeline through its public interface. They are one binary, so that it is linked once.

mod broken_sentences;
mod choosing_files;
mod common;
mod damaged_files;
mod released_api;
mod same_counts;
mod stopping;
