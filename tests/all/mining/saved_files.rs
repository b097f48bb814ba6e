//! The user's own files give the same results however they were typed and saved.

use crate::common::{Folder, events};

const FILES: [(&str, &str); 6] = [
    (
        "events",
        "id,event,role,entity\né1,Cut,object,DNA\ne2,Move,fills,Sjögren-Body\n,,object,Water\n",
    ),
    ("words", "concept,kind,noun,plural\nSjögren-Body,entity,Sjögren granule,Sjögren granules\n"),
    ("synonyms", "Sjögren granule, speck\n"),
    ("roles", "role,class,slots\nfills,goal,prep_into\n"),
    ("pins", "id,sentence\né1,DNA is nicked.\n"),
    (
        "framewright.toml",
        "kb = 'events'\nlexicon = ['words', 'synonyms']\nroles = 'roles'\noverrides = 'pins'\n",
    ),
];

/// Builds a model of the files, with one of them saved anew, and asserts that each has its effect.
#[track_caller]
fn assert_read(changed: &str, save: impl Fn(&str) -> Vec<u8>) {
    let folder = Folder::new();
    for (name, text) in FILES {
        folder.write(name, if name == changed { save(text) } else { text.into() });
    }
    folder.ok("build --no-wordnet --out model");
    let sentences = folder.ok("generate --model model").out.replace("o\u{308}", "ö");
    assert_eq!(sentences, "DNA is nicked.\nWater is moved into a Sjögren granule.\n", "{changed}");
    assert!(folder.ok("inspect --model model --lexicon").out.contains("speck"), "{changed}");
}

#[test]
fn every_file_may_be_saved_as_notepad_saves_unicode() {
    for (name, _) in FILES {
        assert_read(name, |text| {
            let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        });
    }
}

#[test]
fn every_table_may_have_a_title_and_semicolons_in_the_windows_code_page() {
    for name in ["events", "words", "roles", "pins"] {
        assert_read(name, |text| {
            let text = format!("Révision 2\n\n{}", text.replace(',', ";"));
            text.chars().map(|c| u8::try_from(c).unwrap()).collect()
        });
    }
}

#[test]
fn a_name_is_the_same_with_its_accents_as_characters_of_their_own() {
    for (name, _) in FILES {
        assert_read(name, |text| text.replace('é', "e\u{301}").replace('ö', "o\u{308}").into());
    }
}

#[test]
fn a_vocabulary_may_come_down_a_pipe() {
    let folder = Folder::new();
    folder.write("kb", events(&["Cut object=Tumor"]));
    folder.pipe("build --kb kb --lexicon - --out model", "tumor, neoplasm\n").ends(0, &[]);
    assert!(folder.ok("inspect --model model --lexicon").out.contains("neoplasm"));
}

#[test]
fn a_gold_file_may_be_an_array_with_its_keywords_in_any_case() {
    let folder = Folder::with_model(&["Cut agent=Nuclease object=DNA"], &[], "");
    let line = r#"{"event":"Cut","form":"active","args":[{"role":"agent","entity":"Nuclease","slot":"nsubj"},
        {"role":"object","entity":"DNA","slot":"dobj"}]}"#;
    folder.write("lines", line.replace('\n', ""));
    let typed = line.replace("slot", "Slot").replace("nsubj", "NSUBJ").replace("active", "Active");
    folder.write("array", format!("[\n{typed}\n]"));
    let report = |gold| folder.ok(&format!("evaluate --model model {gold} --format json")).json();
    assert_eq!(report("array"), report("lines"));
}
