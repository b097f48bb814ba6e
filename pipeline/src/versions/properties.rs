//! What holds for any ids, names of files and lists of superseded documents.

use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::text::tests::damage;

fn id(text: &str) -> Option<Id> {
    Id::parse(text.as_bytes())
}

fn name() -> impl Strategy<Value = String> {
    "([ab/.-]|[019]{1,3}|\\.xml|\\.conllu|2025-0[12]-01|\\PC){0,5}"
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Option<SupersededDocuments>, crate::Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    SupersededDocuments::read(file.path())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn ids_are_ordered_by_version_and_apart_by_kind_and_number(
        [a, b] in [(); 2].map(|()| (select(&["PMC", "PMID-"][..]), 7..9u32, any::<u16>())),
    ) {
        let [one, other] = [a, b].map(|(kind, number, version)| id(&format!("{kind}{number}.{version}")).unwrap());
        prop_assert_eq!(one.is_same_document(other), (a.0, a.1) == (b.0, b.1));
        prop_assert!(!one.is_same_document(other) || one.cmp(&other) == a.2.cmp(&b.2));
        prop_assert_eq!(id(&format!("{}{}", a.0, a.1)), id(&format!("{}{}.1", a.0, a.1)));
    }

    #[test]
    fn an_id_has_only_digits_after_its_kind(kind in "PMC|PMID-", rest in "([+.-]|[0-9]{1,22}|\\PC){0,3}") {
        let is_plain = rest.split('.').all(|part| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit()));
        prop_assert!(is_plain || id(&(kind + &rest)).is_none());
    }

    #[test]
    fn a_file_gives_the_id_that_it_is_named_by(
        folder in "(\\PC{0,9}[/\\\\])?",
        stem in "PMC[0-9]{1,9}\\.[0-9]{1,2}",
        ending in "(\\.(xml|nxml|txt|TXT))?(\\.gz|\\.GZ)?",
    ) {
        let (path, other) = (format!("{folder}{stem}{ending}"), format!("{folder}a{stem}{ending}"));
        prop_assert_eq!((Id::in_file_name(&path), Id::in_file_name(&other)), (Some(&*stem), None));
    }

    #[test]
    fn names_have_one_order(mut names in vec(name(), 0..12)) {
        names.sort_by(|a, b| compare_names(a, b));
        for (at, earlier) in names.iter().enumerate() {
            for later in &names[at..] {
                prop_assert!(compare_names(earlier, later).is_le());
                prop_assert_eq!(compare_names(earlier, later), compare_names(later, earlier).reverse());
            }
        }
    }

    #[test]
    fn numbers_in_names_go_by_their_value(a: u32, b: u32, width in 0..12usize) {
        let order = compare_names(&format!("n{a:0width$}.xml"), &format!("n{b}.xml"));
        prop_assert!(a == b || order == a.cmp(&b));
    }

    #[test]
    fn a_list_of_superseded_documents_is_read_back_however_it_is_saved(
        files in btree_map("(?s:.){0,12}", btree_set(any::<u32>(), 0..5), 0..5),
        mark in "\u{feff}?",
        ending in "\r?\n",
        is_utf16: bool,
    ) {
        let backwards = files.iter().map(|(path, places)| (&**path, places.iter().rev().copied().collect()));
        let text = SupersededDocuments::text(backwards).replace('\n', &ending);
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let superseded = read(if is_utf16 { utf16 } else { (mark + &text).into_bytes() })?.unwrap();
        for (path, places) in &files {
            prop_assert!(superseded.of(path).iter().eq(places));
        }
    }

    #[test]
    fn a_damaged_list_is_read_in_order_or_refused_with_a_line(
        damage in damage(&["[", "]", "\"", "\\", ",", "\n", "-", "9", "4294967296"]),
    ) {
        let text = SupersededDocuments::text([("a", vec![1, 2, 30]), ("b", vec![4])].into_iter());
        match read(damage.to(text)) {
            Ok(superseded) => prop_assert!(superseded.unwrap_or_default().of("a").is_sorted()),
            Err(error) => prop_assert!(error.to_string().contains("as line ")),
        }
    }
}
