//! The files of the state: `N.counts` and `N.files` for each unit, and `sum.counts`.

use std::fs;
use std::path::{Path, PathBuf};

use framewright_core::store::{Kind, Section, Store, StoreError, Writer};
use rkyv::{Archive, Deserialize, Serialize};

use crate::Error;
use crate::counts::{self, Counts};
use crate::run::context::unusable;
use crate::run::notes::Notes;
use crate::sources::Sources;

const SUM: &str = "sum.counts";
const EXTENSIONS: [&str; 2] = ["files", "counts"];

/// The counts of a few files, which hold or fall together.
pub struct Unit {
    /// A later unit has a higher one.
    pub number: u64,
    pub sources: Sources,
    pub remarks: Remarks,
    /// Whether this run mined it.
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

/// The fingerprints of the units that the sum holds, sorted.
#[derive(Archive, Serialize, Deserialize)]
struct Summed(Vec<u64>);

impl Section for Summed {
    const NAME: &'static str = "summed";
}

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(state: &Path) -> Result<Folder, Error> {
        let folder = state.join("counts");
        fs::create_dir_all(&folder).map_err(|e| unusable(&folder, e))?;
        Ok(Folder(folder))
    }

    fn path(&self, number: u64, extension: &str) -> PathBuf {
        self.0.join(format!("{number}.{extension}"))
    }

    /// The number of every unit that has a file here, the latest first.
    pub fn numbers(&self) -> Result<Vec<u64>, Error> {
        let mut numbers = Vec::new();
        for entry in fs::read_dir(&self.0).map_err(|e| unusable(&self.0, e))? {
            let name = entry.map_err(|e| unusable(&self.0, e))?.file_name();
            let parts = name
                .to_str()
                .and_then(|name| name.split_once('.'))
                .filter(|(_, extension)| EXTENSIONS.contains(extension));
            numbers.extend(parts.and_then(|(number, _)| number.parse::<u32>().ok()).map(u64::from));
        }
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers.dedup();
        Ok(numbers)
    }

    pub fn paths(&self, number: u64) -> [PathBuf; 2] {
        EXTENSIONS.map(|extension| self.path(number, extension))
    }

    /// `None` for a unit whose writing was cut short.
    pub fn load(&self, number: u64) -> Result<Option<Unit>, StoreError> {
        let [files, _] = self.paths(number);
        if !files.exists() {
            return Ok(None);
        }
        let store = Store::open(&files, Kind::Counts)?;
        let unit = Unit { number, sources: store.load()?, remarks: store.load()?, is_new: false };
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

    pub fn save(
        &self,
        number: u64,
        sources: Sources,
        mut counts: Counts,
        notes: Notes,
    ) -> Result<Unit, StoreError> {
        let path = self.path(number, "counts");
        let mut writer = Writer::without_check(&path, Kind::Counts);
        counts::write_tables(&mut counts, &mut writer)?;
        let remarks = Remarks { counts: writer.fingerprint(), broken: counts.totals.broken, notes };
        writer.finish()?;
        let unit = Unit { number, sources, remarks, is_new: true };
        self.save_files(&unit).map(|()| unit)
    }

    /// Writes the list of a unit's files, which makes the unit count.
    pub fn save_files(&self, unit: &Unit) -> Result<(), StoreError> {
        let mut writer = Writer::without_check(&self.path(unit.number, "files"), Kind::Counts);
        writer.add(&unit.sources)?;
        writer.add(&unit.remarks)?;
        writer.finish()
    }

    /// The saved sum if it holds nothing but some of these units, and the units that it lacks.
    pub fn sum<'u>(
        &self,
        units: &'u [Unit],
    ) -> Result<Option<(Counts, Vec<&'u Unit>)>, StoreError> {
        let path = self.0.join(SUM);
        if !path.exists() {
            return Ok(None);
        }
        let store = Store::open(&path, Kind::Counts)?;
        let mut summed = store.load::<Summed>()?.0.into_iter().peekable();
        let mut lacking: Vec<&Unit> = units.iter().collect();
        lacking.sort_unstable_by_key(|unit| unit.remarks.counts);
        lacking.retain(|unit| summed.next_if_eq(&unit.remarks.counts).is_none());
        summed
            .peek()
            .is_none()
            .then(|| Ok((counts::read_tables(&store, false)?, lacking)))
            .transpose()
    }

    pub fn save_sum(&self, units: &[Unit], counts: &mut Counts) -> Result<(), StoreError> {
        let mut summed: Vec<u64> = units.iter().map(|unit| unit.remarks.counts).collect();
        summed.sort_unstable();
        let mut writer = Writer::without_check(&self.0.join(SUM), Kind::Counts);
        writer.add(&Summed(summed))?;
        counts::write_tables(counts, &mut writer)?;
        writer.finish()
    }

    /// Deletes what a killed run was writing.
    pub fn sweep(&self) {
        framewright_core::store::sweep(&self.0);
    }
}
