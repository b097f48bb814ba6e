//! Counts files: one section for each table, and one for the terms that they were mined for.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use framewright_core::store::{Kind, Section, Store, StoreError, Writer};
use rkyv::{Archive, Deserialize, Serialize};

use super::cases::Cases;
use super::examples::Example;
use super::pieces::{Table, read_table, write_table};
use super::rows::{
    Document, EventFiller, EventFrame, Lemma, Link, NounUse, PredicateFrame, Totals, WordKey,
};
use super::sorted::Counts;
use super::spares::Candidates;
use super::statements::{Sightings, Statement};
use super::sum::Sum;
use super::thinning::Thinning;
use crate::{Error, Sought, TermId, Terms};

#[derive(Archive, Serialize, Deserialize)]
struct Fingerprint(u64);

impl Section for Fingerprint {
    const NAME: &'static str = "lexicon";
}

impl Section for Terms {
    const NAME: &'static str = "terms";
}

impl Section for Sought {
    const NAME: &'static str = "sought";
}

impl Section for Cases {
    const NAME: &'static str = "cases";
}

#[derive(Archive, Serialize, Deserialize)]
struct TotalsSection(Totals);

impl Section for TotalsSection {
    const NAME: &'static str = "totals";
}

impl Section for Thinning {
    const NAME: &'static str = "thinning";
}

/// [`Thinning::statements`], which the layout of that section has no room for.
#[derive(Archive, Serialize)]
struct Halved(u8);

impl Section for Halved {
    const NAME: &'static str = "halved";
}

/// The number of documents that the manifest does not list.
#[derive(Archive, Serialize)]
struct Unlisted(u64);

impl Section for Unlisted {
    const NAME: &'static str = "unlisted";
}

/// Defines the section of each table, from its name, its rows, and the bytes that a row points to.
macro_rules! sections {
    ($($name:literal $section:ident: $row:ty, $bytes:expr;)*) => {$(
        #[derive(Archive, Serialize, Deserialize)]
        struct $section(Vec<$row>);

        impl Section for $section {
            const NAME: &'static str = $name;
        }

        impl Table for $section {
            type Row = $row;

            fn rows(&mut self) -> &mut Vec<$row> {
                &mut self.0
            }

            fn bytes(row: &$row) -> usize {
                let bytes: fn(&$row) -> usize = $bytes;
                bytes(row)
            }
        }

        impl $section {
            fn write(rows: &mut Vec<$row>, writer: &mut Writer) -> Result<(), StoreError> {
                let mut section = $section(std::mem::take(rows));
                write_table(&mut section, writer)?;
                *rows = section.0;
                Ok(())
            }

            fn read(store: &Store) -> Result<Vec<$row>, StoreError> {
                Ok(read_table::<$section>(store)?.0)
            }
        }
    )*};
}

sections! {
    "eframes" EventFrames: (EventFrame, u64), |_| 0;
    "efillers" EventFillers: (EventFiller, u64), |_| 0;
    "frames" Frames: (PredicateFrame, u64), |_| 0;
    "links" Links: (Link, u64), |_| 0;
    "words" Words: (WordKey, String), |(_, word)| word.len();
    "nouns" Nouns: (TermId, NounUse), |_| 0;
    "examples" Examples: (TermId, Vec<Example>), |(_, all)| all.iter().map(Example::bytes).sum();
    "manifest" Manifest: Document, |document| document.id.len();
    "spares" Spares: (EventFrame, Candidates), |(_, candidates)| candidates.bytes();
    "stated" Statements: (Statement, Sightings), |(key, own)| key.bytes() + own.example.as_ref().map_or(0, Example::bytes);
    "sspares" SpareStatements: (Statement, Candidates), |(key, own)| key.bytes() + own.bytes();
    "lemmas" Lemmas: (u64, Lemma), |(_, word)| word.form.len() + word.lemma.len();
}

/// The counts are only borrowed, and stay as they are.
pub fn write_tables(counts: &mut Counts, writer: &mut Writer) -> Result<(), StoreError> {
    writer.add(&TotalsSection(counts.totals))?;
    EventFrames::write(&mut counts.event_frames, writer)?;
    EventFillers::write(&mut counts.event_fillers, writer)?;
    Frames::write(&mut counts.frames, writer)?;
    Links::write(&mut counts.links, writer)?;
    Words::write(&mut counts.words, writer)?;
    Nouns::write(&mut counts.nouns, writer)?;
    Examples::write(&mut counts.examples, writer)?;
    Statements::write(&mut counts.statements, writer)?;
    Manifest::write(&mut counts.documents, writer)?;
    if let Some(cases) = &counts.cases {
        writer.add_bounded(cases)?;
    }
    if counts.is_thinned() {
        writer.add(&counts.thinning)?;
        writer.add(&Halved(counts.thinning.statements))?;
    }
    writer.add(&Unlisted(counts.unlisted_documents))
}

/// Without documents, only their number is read.
pub fn read_tables(store: &Store, with_documents: bool) -> Result<Counts, StoreError> {
    let mut unlisted = store.optional_section::<Unlisted>()?.map_or(0, |count| count.0.to_native());
    if !with_documents {
        store.each_piece::<Manifest>(|piece| {
            unlisted += piece.0.len() as u64;
            Some(())
        })?;
    }
    let thinning: Option<Thinning> = store.has::<Thinning>().then(|| store.load()).transpose()?;
    let statements = store.optional_section::<Halved>()?.map_or(0, |halved| halved.0);
    Ok(Counts {
        totals: store.load::<TotalsSection>()?.0,
        documents: if with_documents { Manifest::read(store)? } else { Vec::new() },
        unlisted_documents: unlisted,
        event_frames: EventFrames::read(store)?,
        event_fillers: EventFillers::read(store)?,
        frames: Frames::read(store)?,
        links: Links::read(store)?,
        words: Words::read(store)?,
        nouns: Nouns::read(store)?,
        examples: Examples::read(store)?,
        cases: store.has::<Cases>().then(|| store.load()).transpose()?,
        statements: if store.has::<Statements>() { Statements::read(store)? } else { Vec::new() },
        thinning: Thinning { statements, ..thinning.unwrap_or_default() },
        spare_statements: Vec::new(),
        spares: Vec::new(),
        lemmas: Vec::new(),
    })
}

/// Writes what only the editing of counts needs.
pub fn write_spares(counts: &mut Counts, writer: &mut Writer) -> Result<(), StoreError> {
    Spares::write(&mut counts.spares, writer)?;
    SpareStatements::write(&mut counts.spare_statements, writer)?;
    Lemmas::write(&mut counts.lemmas, writer)
}

pub fn read_for_editing(store: &Store) -> Result<Counts, StoreError> {
    Ok(Counts {
        spares: Spares::read(store)?,
        spare_statements: SpareStatements::read(store)?,
        lemmas: Lemmas::read(store)?,
        ..read_tables(store, true)?
    })
}

pub fn write_terms(terms: &Terms, writer: &mut Writer) -> Result<(), StoreError> {
    writer.add_bounded(terms)?;
    writer.add_bounded(terms.sought())
}

pub fn read_terms(store: &Store) -> Result<Terms, StoreError> {
    Ok(store.load::<Terms>()?.seeking(read_sought(store)?))
}

/// Earlier releases sought nothing.
pub fn read_sought(store: &Store) -> Result<Sought, StoreError> {
    Ok(store.has::<Sought>().then(|| store.load()).transpose()?.unwrap_or_default())
}

impl Counts {
    /// Writes the counts, with the terms that they were mined for.
    pub fn save(mut self, terms: &Terms, mut writer: Writer) -> Result<(), Error> {
        writer.add(&Fingerprint(terms.fingerprint()))?;
        write_terms(terms, &mut writer)?;
        write_tables(&mut self, &mut writer)?;
        Ok(writer.finish()?)
    }

    /// The terms of a counts file, if an earlier release wrote it. That release may have made other
    /// terms of the same knowledge base.
    pub fn earlier_terms(path: &Path) -> Result<Option<Terms>, Error> {
        let store = Store::open(path, Kind::Counts)?;
        Ok((!store.has::<Sought>()).then(|| store.load()).transpose()?)
    }

    /// These counts plus those in the files, all of which must have been mined for `terms`. Unlike
    /// [`Mined::add_files`](crate::Mined::add_files), it lets no document supersede another.
    pub fn add_files(
        self,
        paths: &[PathBuf],
        terms: &Terms,
        _threads: NonZeroUsize,
    ) -> Result<Counts, Error> {
        let mut sum = Sum::default();
        sum.add(self);
        for store in open_all(paths, terms)? {
            sum.add(read_tables(&store, true)?);
        }
        Ok(sum.finish())
    }
}

/// Opens counts files, and checks that they are for these terms and that none is there twice.
pub fn open_all(paths: &[PathBuf], terms: &Terms) -> Result<Vec<Store>, Error> {
    let fingerprint = terms.fingerprint();
    let mut seen: HashMap<_, &Path> = HashMap::default();
    let mut stores = Vec::new();
    for path in paths {
        let store = Store::open(path, Kind::Counts)?;
        if store.load::<Fingerprint>()?.0 != fingerprint {
            let difference = terms.difference(&store.load()?);
            return Err(Error::OtherTerms { path: path.clone(), difference });
        }
        // Shards that hold nothing but deletions are all alike.
        let content = (store.checksum::<Manifest>(), store.checksum::<Frames>());
        if store.load::<TotalsSection>()?.0.sentences > 0
            && let Some(first) = seen.insert(content, path)
        {
            return Err(Error::SameCounts(first.to_owned(), path.clone()));
        }
        store.verify()?;
        stores.push(store);
    }
    Ok(stores)
}
