//! Tests of the binary and of the public library. They are one program, so that it is linked once.

mod common;
mod describe;
mod describe_graphs;
mod formats;
mod generate;
mod layers;
mod library;
#[cfg(feature = "mining")]
mod mining;
mod reading;
mod released_api;
mod report;
