//! Ontologies: their syntaxes, and the events that they describe.

#[allow(dead_code)]
mod statement;
#[allow(dead_code, unused_imports)]
mod syntax;
