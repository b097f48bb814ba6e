//! One suite over every kind of lexicon file.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::input::testing::{Saving, assert_has_line, damaged, text};

pub const XML: &str = include_str!("../../../../fixtures/vocabulary/descriptors.xml");
pub const ASCII: &str = include_str!("../../../../fixtures/vocabulary/descriptors.bin");
pub const LIST: &str = include_str!("../../../../fixtures/vocabulary/synonyms.txt");
const FILES: [(Format, &str); 3] =
    [(Format::MeshXml, XML), (Format::MeshAscii, ASCII), (Format::SynonymList, LIST)];

/// Each set with its names parted by slashes, or else the error's message.
pub fn sets(format: Format, input: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let mut sets = Vec::new();
    read(format, text(input), &mut |set| sets.push(set.join("/")))
        .map_err(|fault| fault.in_file("f").to_string())?;
    Ok(sets)
}

pub fn content(input: impl AsRef<[u8]>) -> Option<Content> {
    Content::of(&text(input))
}

fn assert_content(expected: Option<Content>, starts: &[&str]) {
    for start in starts {
        assert_eq!(content(start), expected, "{start:?}");
    }
}

#[test]
fn what_was_meant_as_a_table_is_one() {
    assert_content(
        Some(Content::Table),
        &[
            "",
            " \n# nothing yet\n",
            include_str!("../../../../fixtures/demo/lexicon.tsv"),
            "<Draft>;;\r\n;;\r\nNouns;a;b;c;d;e;\"Kind\"; CONCEPT \r\n",
            "concept,verb\nBlock,block\n",
            "concpet,knid,vreb\nBlock,event,block\n",
            "Block\tevent\tblock\n",
            "My words\nBlock;Event;block\nCell;entities;;cell\nMove;evnt;move\n",
            "Block,event,block\n,,stop\n,,prevent\n,,halt\n",
            "concept kind verb\nBlock event block\n",
            "| Block | event | block |\n",
            "PK\x03\x04\0\0[Content_Types].xml",
        ],
    );
}

#[test]
fn a_list_may_hold_the_words_of_a_table_and_odd_names() {
    assert_content(
        Some(Content::Vocabulary(Format::SynonymList)),
        &[
            "Block, prevent, stop",
            "kind, sort, type\nconcept, idea\nuse, employ\n",
            "event, occurrence\nentity, thing\nblock, stop\nmove, go\ncut, cleave\n",
            "block, stop\nmove, go\nincident, occurrence, event\n",
            "[3H]thymidine, tritiated thymidine\n",
            "E. coli, Escherichia coli\nblock, prevent, stop.\n",
            "import of sulfate into the cell\tuptake of sulfate across the plasma membrane\n",
        ],
    );
}

#[test]
fn other_files_have_no_format() {
    assert_content(
        None,
        &[
            "a,b\0\x01",
            "PK\x03\x04\0\0desc.xml",
            "<?xml version=\"1.0\"?>\n<!-- DescriptorRecordSet, a, b -->\n<rdf:RDF>",
            "<QualifierRecordSet>",
            include_str!("../../../../fixtures/demo/kb.jsonl"),
            include_str!("../../../../fixtures/demo/corpus.txt"),
            include_str!("../../../../fixtures/kbgen/sorting.trip"),
            "[\n  [\"a\", \"b\"],\n  [\"c\", \"d\"]\n]",
            "[Term]\nname: a, b\n",
            "@prefix : <x:> .\n:a :b :c, :d ;\n",
            "SubClassOf(:A :B) # a, b\n",
            "id,event,role,entity\n1,Block,agent,Drug\n",
            "# text = Go\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n",
            "When the cell divides, each daughter gets a nucleus.\n",
            "In most cells, the membrane is made\nof lipids, which form two layers. It is\n",
            "source: a book, second edition\nlicence: free; give credit\n",
            "1\tGo\tgo\tVERB\tVB\t_\t\troot\t_\t_\t\n",
            "block\nprevent\n",
            "1.5;2\n3;4\n",
        ],
    );
}

#[test]
fn both_formats_of_mesh_give_each_descriptor_its_own_names() {
    let expected = [
        "Neoplasms/Tumors/Tumor/Neoplasia/Cancer",
        "Cell Membrane/Plasma Membrane/Cytoplasmic Membrane",
        "1,2-Dipalmitoylphosphatidylcholine/Dipalmitoyl Lecithin",
        "Primary Sjögren Syndrome/Dry Eyes & Mouth",
    ];
    assert_eq!(sets(Format::MeshXml, XML).unwrap(), expected);
    assert_eq!(sets(Format::MeshAscii, ASCII).unwrap(), expected);
}

#[test]
fn mesh_may_lack_its_prolog_or_have_its_fields_in_another_case() {
    let bare = &XML[XML.find("<DescriptorRecordSet").unwrap()..];
    assert_content(Some(Content::Vocabulary(Format::MeshXml)), &[bare]);
    let typed = ASCII.replace("ENTRY = ", "Entry=").replace("NEWRECORD", "NewRecord");
    assert_content(Some(Content::Vocabulary(Format::MeshAscii)), &[&typed]);
    assert_eq!(sets(Format::MeshAscii, typed), sets(Format::MeshAscii, ASCII));
}

#[test]
fn mesh_below_a_title_is_never_taken_for_a_list() {
    let [xml, ascii] = [XML, ASCII].map(|file| format!("MeSH, descriptors\n{file}"));
    assert_content(Some(Content::Vocabulary(Format::MeshXml)), &[&xml]);
    assert_eq!(sets(Format::MeshXml, xml), sets(Format::MeshXml, XML));
    assert_content(Some(Content::Vocabulary(Format::MeshAscii)), &[&ascii]);
    assert!(sets(Format::MeshAscii, ascii).unwrap_err().contains("take out a title"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn a_vocabulary_is_the_same_however_it_is_saved(saving in Saving::with_code_page()) {
        for (format, file) in FILES {
            let saved = saving.apply(file);
            prop_assert_eq!(content(&saved), Some(Content::Vocabulary(format)));
            prop_assert_eq!(sets(format, saved).unwrap(), sets(format, file).unwrap());
        }
    }

    #[test]
    fn a_list_of_quoted_names_is_read_back(
        names in prop::collection::btree_set("[a-zé]([,;|#\"1N] ?[a-z2]){0,3}", 1..5),
        separator in select(&lists::SEPARATORS[..]),
    ) {
        let quoted = names.iter().map(|name| format!("\"{}\"", name.replace('"', "\"\"")));
        let line = quoted.collect::<Vec<_>>().join(&format!("{separator} "));
        prop_assert_eq!(sets(Format::SynonymList, line).unwrap(), [Vec::from_iter(names).join("/")]);
    }

    #[test]
    fn a_damaged_file_gives_whole_names_or_an_error_at_one_of_its_lines(
        files in FILES.map(|(_, file)| damaged(file)),
    ) {
        for bytes in files {
            content(&bytes);
            for (format, _) in FILES {
                let outcome = read(format, text(&bytes), &mut |set| {
                    assert!(!set.is_empty() && set.iter().all(|name| !name.is_empty()));
                });
                outcome.unwrap_or_else(|fault| assert_has_line(&fault.in_file("f"), &bytes));
            }
        }
    }
}
