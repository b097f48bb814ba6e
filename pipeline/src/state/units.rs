//! A unit, and the files of the state: `N.counts` and `N.files` for each unit, and `sum.counts`.
//! Units of raw text also have their sentences and their terms in the folder `text`.

use std::fs;
use std::path::{Path, PathBuf};

use framewright_core::store::{Kind, Section, Store, StoreError, Writer};
use rkyv::{Archive, Deserialize, Serialize};

use super::text::KeptFile;
use crate::counts::{self, Counts, Table};
use crate::error::unusable;
use crate::run::notes::Notes;
use crate::sources::Sources;
use crate::{Error, Terms};

const SUM: &str = "sum.counts";
const EXTENSIONS: [&str; 2] = ["files", "counts"];
const TEXT: &str = "sentences";
const TERMS: &str = "terms";

/// The counts of a few files.
pub struct Unit {
    /// A later unit has a higher one.
    pub number: u64,
    pub sources: Sources,
    pub remarks: Remarks,
    /// Only a unit that was mined with a parser has this.
    pub kept: Option<KeptText>,
    /// Whether this run read its files.
    pub is_new: bool,
}

/// What a run that reuses a unit must still tell of it.
#[derive(Archive, Serialize, Deserialize)]
pub struct Remarks {
    /// The fingerprint of its counts.
    counts: u64,
    pub broken: u64,
    pub notes: Notes,
}

impl Section for Remarks {
    const NAME: &'static str = "remarks";
}

/// [`Notes::foreign`], which the layout of the remarks has no room for.
#[derive(Archive, Serialize)]
struct ForeignCount(u64);

impl Section for ForeignCount {
    const NAME: &'static str = "foreign";
}

/// How a unit's raw text is kept.
#[derive(Clone, Copy, Archive, Serialize, Deserialize)]
pub struct KeptText {
    /// The number of the unit that wrote the text.
    pub text: u64,
    /// The fingerprint of its terms.
    pub terms: u64,
    /// Whether the text is still to be counted.
    pub is_pending: bool,
    /// Whether the parser failed on a sentence.
    pub has_skipped: bool,
    /// CoNLL-U is not kept, so the counts of such a unit cannot be edited.
    pub has_conllu: bool,
}

impl Section for KeptText {
    const NAME: &'static str = "kept";
}

#[derive(Archive, Serialize, Deserialize)]
struct KeptFiles(Vec<KeptFile>);

impl Section for KeptFiles {
    const NAME: &'static str = "blocks";
}

impl Table for KeptFiles {
    type Row = KeptFile;

    fn rows(&mut self) -> &mut Vec<KeptFile> {
        &mut self.0
    }

    fn bytes(file: &KeptFile) -> usize {
        file.bytes()
    }
}

/// The fingerprints of the units that the sum holds, sorted.
#[derive(Archive, Serialize, Deserialize)]
struct Summed(Vec<u64>);

impl Section for Summed {
    const NAME: &'static str = "summed";
}

/// All that a new unit is made of.
pub struct UnitDraft {
    pub sources: Sources,
    pub counts: Counts,
    pub notes: Notes,
    pub kept: Option<(KeptText, Vec<KeptFile>)>,
}

pub struct Folder {
    counts: PathBuf,
    text: PathBuf,
}

/// The numbers in the names `N.extension` of a folder, the highest first.
fn numbers_in(folder: &Path, extensions: &[&str]) -> Result<Vec<u64>, Error> {
    let mut numbers = Vec::new();
    for entry in fs::read_dir(folder).map_err(|e| unusable(folder, e))? {
        let name = entry.map_err(|e| unusable(folder, e))?.file_name();
        let parts = name.to_str().and_then(|name| name.split_once('.'));
        let number = parts.filter(|(_, extension)| extensions.contains(extension));
        numbers.extend(number.and_then(|(number, _)| number.parse::<u64>().ok()));
    }
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    numbers.dedup();
    Ok(numbers)
}

/// The output of `mine` has its terms, and no file in the folder `counts` of a state has.
fn is_output_of_mine(path: &Path) -> bool {
    Store::open(path, Kind::Counts).is_ok_and(|store| store.has::<Terms>())
}

impl Folder {
    pub fn open(state: &Path) -> Result<Folder, Error> {
        let folder = Folder { counts: state.join("counts"), text: state.join("text") };
        for path in [&folder.counts, &folder.text] {
            fs::create_dir_all(path).map_err(|e| unusable(path, e))?;
            // What a killed run was writing.
            framewright_core::store::sweep(path);
        }
        Ok(folder)
    }

    fn path(&self, number: u64, extension: &str) -> PathBuf {
        self.counts.join(format!("{number}.{extension}"))
    }

    pub fn text_path(&self, number: u64) -> PathBuf {
        self.text.join(format!("{number}.{TEXT}"))
    }

    fn terms_path(&self, fingerprint: u64) -> PathBuf {
        self.text.join(format!("{fingerprint}.{TERMS}"))
    }

    /// A number above that of every file here, whoever wrote it.
    pub fn free_number(&self) -> Result<u64, Error> {
        let used = [numbers_in(&self.counts, &EXTENSIONS)?, numbers_in(&self.text, &[TEXT])?];
        let highest = used.iter().flatten().filter(|&&number| u32::try_from(number).is_ok()).max();
        Ok(highest.map_or(0, |highest| highest + 1))
    }

    /// The number of every unit that has a file here, the latest first.
    pub fn numbers(&self) -> Result<Vec<u64>, Error> {
        let mut numbers = numbers_in(&self.counts, &EXTENSIONS)?;
        numbers.retain(|&number| {
            let paths = EXTENSIONS.map(|extension| self.path(number, extension));
            paths.iter().any(|path| Store::is_of_kind(path, Kind::Counts))
                && !paths.iter().any(|path| is_output_of_mine(path))
        });
        Ok(numbers)
    }

    /// The files that the state wrote and that none of these units needs. They are sorted by number.
    pub fn obsolete(&self, units: &[&Unit]) -> Result<Vec<PathBuf>, Error> {
        let mut numbers = self.numbers()?;
        numbers.retain(|number| units.binary_search_by_key(number, |unit| unit.number).is_err());
        let mut paths: Vec<PathBuf> = numbers
            .into_iter()
            .flat_map(|number| EXTENSIONS.map(|end| self.path(number, end)))
            .collect();
        let kept = || units.iter().filter_map(|unit| unit.kept);
        let needed: foldhash::HashSet<PathBuf> = kept()
            .flat_map(|kept| [self.text_path(kept.text), self.terms_path(kept.terms)])
            .collect();
        let texts =
            numbers_in(&self.text, &[TEXT])?.into_iter().map(|number| self.text_path(number));
        let terms =
            numbers_in(&self.text, &[TERMS])?.into_iter().map(|number| self.terms_path(number));
        let is_own = |path: &PathBuf| {
            super::text::is_kept_text(path) || Store::is_of_kind(path, Kind::Counts)
        };
        paths.extend(texts.chain(terms).filter(|path| !needed.contains(path)).filter(is_own));
        Ok(paths)
    }

    /// `None` for a unit whose writing was cut short.
    pub fn load(&self, number: u64) -> Result<Option<Unit>, StoreError> {
        let files = self.path(number, "files");
        if !files.exists() {
            return Ok(None);
        }
        let store = Store::open(&files, Kind::Counts)?;
        let mut remarks: Remarks = store.load()?;
        remarks.notes.foreign =
            store.optional_section::<ForeignCount>()?.map_or(0, |count| count.0.to_native());
        let kept = store.has::<KeptText>().then(|| store.load()).transpose()?;
        let unit =
            Unit { number, sources: counts::read_table(&store)?, remarks, kept, is_new: false };
        self.open_counts(&unit).map(|_| Some(unit))
    }

    fn open_counts(&self, unit: &Unit) -> Result<Store, StoreError> {
        let store = Store::open(&self.path(unit.number, "counts"), Kind::Counts)?;
        if store.fingerprint() == unit.remarks.counts {
            Ok(store)
        } else {
            Err(store.malformed("remarks"))
        }
    }

    pub fn counts(&self, unit: &Unit, with_documents: bool) -> Result<Counts, StoreError> {
        counts::read_tables(&self.open_counts(unit)?, with_documents)
    }

    /// The counts with their spares, and where the text of each file is.
    pub fn for_editing(&self, unit: &Unit) -> Result<(Counts, Vec<KeptFile>), StoreError> {
        let store = self.open_counts(unit)?;
        Ok((counts::read_for_editing(&store)?, counts::read_table::<KeptFiles>(&store)?.0))
    }

    pub fn save(&self, number: u64, draft: UnitDraft) -> Result<Unit, StoreError> {
        let UnitDraft { sources, mut counts, notes, kept } = draft;
        let mut writer = Writer::without_check(&self.path(number, "counts"), Kind::Counts);
        counts::write_tables(&mut counts, &mut writer)?;
        let (kept, files) = kept.unzip();
        if let Some(files) = files {
            counts::write_spares(&mut counts, &mut writer)?;
            counts::write_table(&mut KeptFiles(files), &mut writer)?;
        }
        let remarks = Remarks { counts: writer.fingerprint(), broken: counts.totals.broken, notes };
        writer.finish()?;
        let mut unit = Unit { number, sources, remarks, kept, is_new: true };
        self.save_files(&mut unit).map(|()| unit)
    }

    /// Writes the list of a unit's files, which makes the unit count.
    pub fn save_files(&self, unit: &mut Unit) -> Result<(), StoreError> {
        let mut writer = Writer::without_check(&self.path(unit.number, "files"), Kind::Counts);
        if let Some(kept) = &unit.kept {
            writer.add(kept)?;
        }
        writer.add(&ForeignCount(unit.remarks.notes.foreign))?;
        counts::write_table(&mut unit.sources, &mut writer)?;
        writer.add(&unit.remarks)?;
        writer.finish()
    }

    /// The terms that were saved under this fingerprint.
    pub fn terms(&self, fingerprint: u64) -> Result<Terms, StoreError> {
        let store = Store::open(&self.terms_path(fingerprint), Kind::Counts)?;
        let terms = counts::read_terms(&store)?;
        let is_whole = terms.whole_fingerprint() == fingerprint;
        if is_whole { Ok(terms) } else { Err(store.malformed(TERMS)) }
    }

    pub fn save_terms(&self, terms: &Terms, fingerprint: u64) -> Result<(), StoreError> {
        let path = self.terms_path(fingerprint);
        if Store::open(&path, Kind::Counts).and_then(|store| store.verify()).is_ok() {
            return Ok(());
        }
        let mut writer = Writer::without_check(&path, Kind::Counts);
        counts::write_terms(terms, &mut writer)?;
        writer.finish()
    }

    /// The saved sum if it holds nothing but some of these units, and the units that it lacks.
    pub fn sum<'u>(
        &self,
        units: &[&'u Unit],
    ) -> Result<Option<(Counts, Vec<&'u Unit>)>, StoreError> {
        let path = self.counts.join(SUM);
        if !path.exists() || is_output_of_mine(&path) {
            return Ok(None);
        }
        let store = Store::open(&path, Kind::Counts)?;
        let mut summed = store.load::<Summed>()?.0.into_iter().peekable();
        let mut lacking: Vec<&Unit> = units.to_vec();
        lacking.sort_unstable_by_key(|unit| unit.remarks.counts);
        lacking.retain(|unit| summed.next_if_eq(&unit.remarks.counts).is_none());
        summed
            .peek()
            .is_none()
            .then(|| Ok((counts::read_tables(&store, false)?, lacking)))
            .transpose()
    }

    pub fn save_sum(&self, units: &[&Unit], counts: &mut Counts) -> Result<(), StoreError> {
        let path = self.counts.join(SUM);
        if is_output_of_mine(&path) {
            return Ok(());
        }
        let mut summed: Vec<u64> = units.iter().map(|unit| unit.remarks.counts).collect();
        summed.sort_unstable();
        let mut writer = Writer::without_check(&path, Kind::Counts);
        writer.add(&Summed(summed))?;
        counts::write_tables(counts, &mut writer)?;
        writer.finish()
    }
}
