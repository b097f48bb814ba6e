//! Counts files: one section for each table, and one for the terms that they were mined for.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use framewright_core::store::{Kind, Section, Store, StoreError, VERSION, Writer};
use rkyv::{Archive, Deserialize, Serialize};

use super::*;
use crate::{Error, Terms};

#[derive(Archive, Serialize, Deserialize)]
struct Fingerprint(u64);

impl Section for Fingerprint {
    const NAME: &'static str = "lexicon";
}

impl Section for Terms {
    const NAME: &'static str = "terms";
}

impl Section for Cases {
    const NAME: &'static str = "cases";
}

#[derive(Archive, Serialize, Deserialize)]
struct Manifest(Vec<Document>);

impl Section for Manifest {
    const NAME: &'static str = "manifest";
}

/// The number of documents that the manifest does not list.
#[derive(Archive, Serialize)]
struct Unlisted(u64);

impl Section for Unlisted {
    const NAME: &'static str = "unlisted";
}

macro_rules! sections {
    ($($name:literal $section:ident $field:ident: $table:ty,)*) => {
        $(
            #[derive(Archive, Serialize, Deserialize)]
            struct $section($table);

            impl Section for $section {
                const NAME: &'static str = $name;
            }
        )*

        /// The counts are only borrowed, and stay as they are.
        pub fn write_tables(counts: &mut Counts, writer: &mut Writer) -> Result<(), StoreError> {
            $(
                let section = $section(std::mem::take(&mut counts.$field));
                writer.add(&section)?;
                counts.$field = section.0;
            )*
            let manifest = Manifest(std::mem::take(&mut counts.documents));
            writer.add(&manifest)?;
            counts.documents = manifest.0;
            counts.cases.iter().try_for_each(|cases| writer.add(cases))?;
            writer.add(&Unlisted(counts.unlisted_documents))
        }

        /// Without documents, only their number is read.
        pub fn read_tables(store: &Store, with_documents: bool) -> Result<Counts, StoreError> {
            let unlisted = store.optional_section::<Unlisted>()?.map_or(0, |count| count.0.to_native());
            let (documents, unlisted_documents) = match with_documents {
                true => (store.load::<Manifest>()?.0, unlisted),
                false => (Vec::new(), unlisted + store.section::<Manifest>()?.0.len() as u64),
            };
            let cases = store.has::<Cases>().then(|| store.load()).transpose()?;
            Ok(Counts { documents, unlisted_documents, cases, $($field: store.load::<$section>()?.0,)* })
        }
    };
}

sections! {
    "totals" TotalsSection totals: Totals,
    "eframes" EventFrames event_frames: Vec<(EventFrame, u64)>,
    "efillers" EventFillers event_fillers: Vec<(EventFiller, u64)>,
    "frames" Frames frames: Vec<(PredicateFrame, u64)>,
    "links" Links links: Vec<(Link, u64)>,
    "words" Words words: Vec<(WordKey, String)>,
    "nouns" Nouns nouns: Vec<(TermId, NounUse)>,
    "examples" Examples examples: Vec<(TermId, Vec<Example>)>,
}

impl Counts {
    /// Writes the counts, with the terms that they were mined for.
    pub fn save(mut self, terms: &Terms, mut writer: Writer) -> Result<(), Error> {
        writer.add(&Fingerprint(terms.fingerprint()))?;
        writer.add(terms)?;
        write_tables(&mut self, &mut writer)?;
        Ok(writer.finish()?)
    }

    /// The terms of a counts file, if an earlier release wrote it. That release may have made other
    /// terms of the same knowledge base.
    pub fn earlier_terms(path: &Path) -> Result<Option<Terms>, Error> {
        let store = Store::open(path, Kind::Counts)?;
        Ok((store.version() < VERSION).then(|| store.load()).transpose()?)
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
