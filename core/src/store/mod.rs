//! Stored files: a header and named rkyv sections, each with a checksum.
//!
//! A section is read and checked only when it is asked for, so a large unused section costs nothing. It
//! is then used in place, from memory of its own, which nothing that befalls the file can change. A
//! reader ignores sections that it does not know. A file is written beside its target, synced and
//! renamed, so that a reader sees the old file or the new one, whole.
//! `docs/formats.md` gives the layout.

mod error;
mod format;
mod offset;
mod reader;
mod writer;

pub use error::StoreError;
pub use format::{Kind, Section, VERSION};
pub use reader::Store;
pub use writer::{BoundedSection, Writer};

pub use crate::atomic::{replace, sweep, target_of};

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[derive(rkyv::Archive, rkyv::Serialize)]
    struct Words(Vec<String>);

    impl Section for Words {
        const NAME: &'static str = "words";
    }

    fn first_word(path: &Path, kind: Kind) -> Result<String, StoreError> {
        Ok(Store::open(path, kind)?.section::<Words>()?.0[0].to_string())
    }

    fn write(path: &Path, word: &str) {
        let mut writer = Writer::new(path, Kind::Model).unwrap();
        writer.add(&Words(vec![word.to_owned()])).unwrap();
        writer.finish().unwrap();
    }

    #[test]
    fn no_cut_or_flipped_byte_changes_what_is_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        write(&path, "phosphorylation");
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            fs::write(&path, &whole[..at]).unwrap();
            assert!(first_word(&path, Kind::Model).is_err(), "cut at {at}");
            let mut flipped = whole.clone();
            flipped[at] ^= 0x10;
            fs::write(&path, flipped).unwrap();
            if let Ok(word) = first_word(&path, Kind::Model) {
                assert_eq!((word.as_str(), whole[at]), ("phosphorylation", 0), "only padding");
            }
        }
    }

    #[test]
    fn a_file_that_is_overwritten_in_place_changes_nothing_that_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        write(&path, "old");
        let [used, unused] = [(); 2].map(|()| Store::open(&path, Kind::Model).unwrap());
        let words = used.section::<Words>().unwrap();
        fs::write(&path, "").unwrap();
        assert_eq!(words.0[0], "old");
        assert_eq!(unused.section::<Words>().err().unwrap().path(), path);
    }

    #[test]
    fn pieces_come_back_in_order_and_are_no_whole_section() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("counts");
        let mut writer = Writer::new(&path, Kind::Counts).unwrap();
        for word in ["one", "two"] {
            writer.add_piece(&Words(vec![word.to_owned()])).unwrap();
        }
        writer.finish().unwrap();
        let (store, mut words) = (Store::open(&path, Kind::Counts).unwrap(), Vec::new());
        store
            .each_piece::<Words>(|piece| {
                words.push(piece.0[0].to_string());
                Some(())
            })
            .unwrap();
        assert_eq!(words, ["one", "two"]);
        assert!(store.has::<Words>() && store.section::<Words>().is_err());
    }

    #[test]
    fn a_section_is_the_same_with_and_without_the_bound() {
        let words = Words(vec!["phosphorylation".to_owned()]);
        let [mut plain, mut bounded] =
            [(); 2].map(|()| Writer::without_check(Path::new("model"), Kind::Model));
        plain.add(&words).unwrap();
        bounded.add_bounded(&words).unwrap();
        assert_eq!(plain.fingerprint(), bounded.fingerprint());
    }

    #[test]
    fn an_open_file_survives_its_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        write(&path, "old");
        let open = Store::open(&path, Kind::Model).unwrap();
        write(&path, "new");
        assert_eq!(open.section::<Words>().unwrap().0[0], "old");
        assert_eq!(first_word(&path, Kind::Model).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        let error = first_word(&path, Kind::Counts).unwrap_err().to_string();
        assert!(error.contains("this is a model, not a counts file"), "{error}");
    }
}
