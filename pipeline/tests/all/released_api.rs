//! Everything that has been released still compiles and works for its users.
//!
//! A function is held to its signature by a pointer to it, or by a call where it is generic. A change
//! that needs an edit here breaks users.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::{AddAssign, Index};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use framewright_core::store::{Kind, Section, Store, StoreError, Writer};
use framewright_core::{Frame, Slot, SlotSet};
use framewright_pipeline::counts::{
    self, Cases, Document, EventFiller, EventFrame, Example, Link, NounUse, Predicate,
    PredicateFrame, Totals, WordKey,
};
use framewright_pipeline::{
    BrokenSentence, Counts, Dead, Error, FileError, MAX_SENTENCE_BYTES, MAX_WORDS, Mined, Options,
    PARSER_ADVICE, Parser, ParserError, Sentences, State, Term, TermId, TermKind, Terms, mine,
    resolve, sentences,
};
use rkyv::api::high::{HighDeserializer, HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Failure;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Deserialize, Serialize};
use tempfile::TempDir;

use crate::common;

/// Compiles only if each of the types has all of the traits.
macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

/// Compiles only if the struct has these public fields. With `..` it may have others too, and without
/// it users can build one.
macro_rules! fields {
    ($name:ident { $($field:ident: $type:ty,)+ .. }) => {
        let _ = |value: $name| { $(let _: $type = value.$field;)+ };
    };
    ($name:ident { $($field:ident: $type:ty),+ $(,)? }) => {
        let _ = |$($field: $type),+| $name { $($field),+ };
    };
}

#[test]
fn types_keep_their_traits() {
    implement!(
        TermId, TermKind, EventFrame, EventFiller, WordKey, Predicate, PredicateFrame, Link
        => Copy + Debug + Ord + Hash
    );
    implement!(Term, Document, Example, FileError, BrokenSentence => Clone + Debug + Ord);
    implement!(Totals, NounUse => Copy + Debug + Default + Eq + AddAssign);
    implement!(Terms => Clone + Debug + Default + Eq + Index<TermId, Output = Term> + Section);
    implement!(Counts => Debug + Default + Eq);
    implement!(Cases => Debug + Eq + Section);
    implement!(Options, Dead => Clone + Debug + Default);
    implement!(Mined => Debug + Default);
    implement!(Sentences => Default);
    implement!(State => Clone + Debug);
    implement!(Parser => Clone + Debug + Eq + Display + FromStr<Err = ParserError>);
    implement!(ParserError => Clone + Eq);
    implement!(Error => From<ParserError> + From<StoreError>);
    implement!(Error, ParserError, FileError, BrokenSentence => std::error::Error + 'static);
    implement!(Error, Sentences => Send + Sync + Unpin);
    implement!(
        TermId, TermKind, Term, Terms, EventFrame, EventFiller, WordKey, Predicate, PredicateFrame, Link,
        Document, Example, Totals, NounUse, Cases, Counts, Options, Dead, Mined, State, Parser,
        ParserError, FileError, BrokenSentence
        => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
    );
    implement!(
        TermId, TermKind, Term, Terms, EventFrame, EventFiller, WordKey, Predicate, PredicateFrame, Link,
        Document, Example, Totals, NounUse, Cases
        => for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, Failure>>
            + Archive<Archived: for<'a> CheckBytes<HighValidator<'a, Failure>>
                + Deserialize<T, HighDeserializer<Failure>>>
    );
}

#[test]
fn terms_are_made_and_looked_up() {
    let verb = Term::verb("move", [""; 0]);
    let noun = Term::noun(TermKind::Entity, "ion", vec![String::from("ions")]);
    let terms = Terms::new([verb.clone(), noun]);
    let id: TermId = terms.id(TermKind::Event, "move").unwrap();
    assert_eq!((terms.iter().next(), &terms[id]), (Some((id, &verb)), &verb));
    let _ = |kind: TermKind| match kind {
        TermKind::Event | TermKind::Entity => {}
    };
    let _: fn(TermId) -> usize = TermId::index;
    let _: fn(&Term) -> TermKind = Term::kind;
    let _: fn(&Term) -> &str = Term::key;
    let _: fn(&Terms, TermKind, &str) -> Option<TermId> = Terms::id;
    let _: fn(&Terms) -> usize = Terms::len;
    let _: fn(&Terms) -> bool = Terms::is_empty;
    let _: fn(&Terms) -> u64 = Terms::fingerprint;
}

#[test]
fn structs_keep_their_fields() {
    fields!(Options {
        threads: NonZeroUsize, exclude: Vec<String>, strict: bool, max_broken: f64, keep_going: bool,
        progress: bool, parser: Option<Parser>, parser_timeout: Duration, state: Option<State>,
        keep_retracted: bool, definitions: Vec<String>, more_files: Vec<PathBuf>,
        without: Option<Dead>, allow_empty: bool, list_documents: bool, cases: Option<NonZeroU64>, ..
    });
    fields!(Mined {
        counts: counts::Counts, files: u64, broken: Vec<BrokenSentence>, left_out: Vec<FileError>,
        passed_over: u64, unknown: Vec<String>, unparsed: Vec<String>, retracted: u64,
        superseded: u64, parsed: u64, cached: u64, warnings: Vec<String>, reused: u64,
        settings_changed: bool, corrected: u64, seconds: Vec<(&'static str, f64)>, ..
    });
    fields!(Sentences {
        left_out: Vec<FileError>, passed_over: u64, unknown: Vec<String>, broken: u64, read: u64, ..
    });
    fields!(Counts {
        totals: Totals, documents: Vec<Document>, event_frames: Vec<(EventFrame, u64)>,
        event_fillers: Vec<(EventFiller, u64)>, frames: Vec<(PredicateFrame, u64)>,
        links: Vec<(Link, u64)>, words: Vec<(WordKey, String)>, nouns: Vec<(TermId, NounUse)>,
        examples: Vec<(TermId, Vec<Example>)>, cases: Option<Cases>, ..
    });
    fields!(Example { document: String, text: String, frame: Frame, .. });
    fields!(EventFrame { event: TermId, frame: Frame });
    fields!(EventFiller { event: TermId, frame: Frame, slot: Slot, entity: TermId });
    fields!(Predicate { word: WordKey, is_noun: bool });
    fields!(PredicateFrame { predicate: Predicate, slots: SlotSet });
    fields!(Link { predicate: Predicate, transitive: bool, slot: Slot, entity: TermId });
    fields!(Document { id: Box<str>, content: u64, sentences: u64, });
    fields!(Totals { sentences: u64, matched: u64, broken: u64, oversized_frames: u64 });
    fields!(NounUse {
        bare: u64,
        indefinite: u64,
        definite: u64,
        plural: u64,
        adjective: u64,
        lower_case: u64,
        capitalised: u64,
    });
}

#[test]
fn enums_keep_their_variants() {
    let _: fn(FileError) -> Error = Error::File;
    let _: fn(BrokenSentence) -> Error = Error::Strict;
    let _: [fn(String) -> Error; 4] =
        [Error::NoParser, Error::Pattern, Error::Terms, Error::Threads];
    let _: fn(ParserError) -> Error = Error::Parser;
    let _: fn(StoreError) -> Error = Error::Store;
    let _: fn(PathBuf) -> Error = Error::NoCases;
    let _: fn(PathBuf, PathBuf) -> Error = Error::SameCounts;
    let _ = |error: Error| match error {
        Error::TooBroken { broken, total, limit, examples, .. } => {
            let _: (u64, u64, f64, Vec<BrokenSentence>) = (broken, total, limit, examples);
        }
        Error::Empty { notes, .. } => {
            let _: Vec<String> = notes;
        }
        Error::Folder { path, cause: text, .. }
        | Error::OtherTerms { path, difference: text, .. } => {
            let _: (PathBuf, String) = (path, text);
        }
        Error::Superseded { shard, cause, .. } => {
            let _: [String; 2] = [shard, cause];
        }
        _ => {}
    };

    let text = String::new;
    let _ = [
        ParserError::Unnamed,
        ParserError::NoSpacy { cause: text(), stderr: text() },
        ParserError::NoModel { model: text(), python: text() },
        ParserError::Broken { parser: text(), cause: text(), stderr: text() },
        ParserError::OutOfStep { parser: text(), cause: text(), stderr: text() },
        ParserError::Cache { path: PathBuf::new(), cause: text() },
        ParserError::Stopped,
    ];
    assert_eq!("spacy:small".parse(), Ok(Parser::Spacy { model: String::from("small") }));
    assert_eq!("./parse".parse(), Ok(Parser::Command(String::from("./parse"))));
}

#[test]
#[allow(clippy::type_complexity, reason = "the signatures are spelt out")]
fn functions_and_constants_keep_their_types() {
    const _: (usize, usize, &str) = (MAX_WORDS, MAX_SENTENCE_BYTES, PARSER_ADVICE);
    const _: (f64, Duration) = (Options::DEFAULT_MAX_BROKEN, Options::DEFAULT_PARSER_TIMEOUT);
    let _: fn(&[PathBuf], &Terms, &Options) -> Result<Mined, Error> = mine;
    let _: fn(&[PathBuf], Option<&Terms>, &Options) -> Result<Sentences, Error> = sentences;
    let _: fn(&[PathBuf]) -> Result<Vec<String>, Error> = resolve;
    let _: fn(Mined, &Terms, Writer) -> Result<(), Error> = Mined::save;
    let _: fn(&mut Mined, &[PathBuf], &Terms, &Options) -> Result<(), Error> = Mined::add_files;
    let _: fn(&Counts) -> u64 = Counts::document_count;
    let _: fn(Counts, &Terms, Writer) -> Result<(), Error> = Counts::save;
    let _: fn(&Path) -> Result<Option<Terms>, Error> = Counts::earlier_terms;
    let _: fn(Counts, &[PathBuf], &Terms, NonZeroUsize) -> Result<Counts, Error> =
        Counts::add_files;
    let _: [fn(&Cases) -> u64; 2] = [Cases::limit, Cases::count];
    let _: fn(&mut Cases) = Cases::drop_text;
    let _: fn(&str) -> WordKey = WordKey::of;
    let _: fn(&Path) -> Result<Option<Dead>, Error> = Dead::read;
    let _: fn(&Path) -> Result<State, Error> = State::open;
    let _: fn(&State) = State::prune;
}

#[test]
fn shards_are_mined_resolved_and_added_up() -> Result<(), Box<dyn std::error::Error>> {
    let (folder, terms) = (TempDir::new()?, common::terms());
    let corpus = [("a.conllu", 0..3), ("b.conllu", 3..9)]
        .map(|(name, numbers)| common::write(&folder, name, common::document("PMID-7", numbers)));
    let shards = corpus.each_ref().map(|path| path.with_extension("counts"));
    let mut options = Options::default();
    (options.cases, options.allow_empty) = (NonZeroU64::new(100), true);
    for (file, shard) in corpus.chunks(1).zip(&shards) {
        mine(file, &terms, &options)?.save(&terms, Writer::new(shard, Kind::Counts)?)?;
    }
    assert_eq!(Store::open(&shards[0], Kind::Counts)?.load::<Terms>()?, terms);

    let mut sum = Mined::default();
    sum.add_files(&shards, &terms, &options)?;
    assert_eq!((sum.counts.totals.sentences, sum.corrected), (6, 1));
    let cases = sum.counts.cases.unwrap();
    let records: &mut dyn ExactSizeIterator<Item = &str> = &mut cases.records();
    assert_eq!(records.len(), 4);

    let mut lines = Vec::new();
    let written: io::Result<()> = sentences(&corpus, None, &options)?.write(&mut lines);
    written?;
    assert_eq!(String::from_utf8(lines)?.lines().count(), 6);

    options.without = Dead::read(&common::write(&folder, "without", &resolve(&shards)?[0]))?;
    let state = State::open(&folder.path().join("state"))?;
    options.state = Some(state.clone());
    let mined = mine(&corpus[..1], &terms, &options)?;
    state.prune();
    assert_eq!((mined.counts.totals.sentences, mined.superseded), (0, 1));
    Ok(())
}
