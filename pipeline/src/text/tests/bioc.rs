//! BioC and PubTator give the sentences alone, under their PubMed or PMC ids.

use super::{TextFormat, transcript};

const ABSTRACTS: [&str; 6] =
    ["# PMID-41", "Gills breathe", "Fish swim.", "Eels glide.", "# PMID-42", "Roots swell."];

fn read(text: &str) -> Vec<String> {
    transcript(TextFormat::of(text.as_bytes()).unwrap(), text).unwrap()
}

#[test]
fn every_form_gives_the_same_abstracts() {
    let xml = "<collection><source>PubMed</source><document><id>41</id>\
        <passage><infon key='type'>title</infon><offset>0</offset><text>Gills breathe</text></passage>\
        <passage><offset>14</offset><text>Fish swim. Eels glide.</text><annotation><text>Fish</text></annotation></passage></document>\
        <document><id>42</id><passage><text/><sentence><offset>0</offset><text>Roots swell.</text></sentence></passage></document></collection>";
    let first = r#"{"passages": [{"infons": {"type": "title"}, "text": "Gills breathe", "sentences": []},
        {"text": "Fish swim. Eels glide.", "annotations": [{"text": "Fish"}]}], "id": "41"}"#;
    let second =
        r#"{"id": 42, "passages": [{"text": "", "sentences": [{"text": "Roots swell."}]}]}"#;
    for text in [
        xml,
        &format!(r#"{{"source": "PubTator", "documents": [{first}, {second}]}}"#),
        &format!("\u{feff}[{{\"documents\": [{first}]}}, {{\"documents\": [{second}]}}]"),
        &format!("{first}\r\n{second}\r\n"),
        "41|t|Gills breathe\r\n41|a|Fish swim. Eels glide.\r\n41\t0\t5\tGills\tOrgan\t7\r\n\r\n42|t|Roots swell.\r\n42|a|\r\n",
    ] {
        assert_eq!(read(text), ABSTRACTS, "{text}");
    }
}

#[test]
fn a_full_text_has_its_pmc_id_and_neither_references_nor_tables() {
    let passage = |section: &str, kind: &str, text: &str| {
        format!(
            "<passage><infon key='article-id_pmc'>9</infon><infon key='section_type'>{section}</infon>\
            <infon key='type'>{kind}</infon><text>{text}</text></passage>"
        )
    };
    let passages = [
        ("INTRO", "paragraph", "Fish swim."),
        ("TABLE", "table", "eel 4"),
        ("REF", "ref", "On fish."),
    ];
    let passages: String =
        passages.map(|(section, kind, text)| passage(section, kind, text)).concat();
    let collection = |source: &str, passages: &str| {
        read(&format!(
            "<collection><source>{source}</source><document><id>41</id>{passages}</document></collection>"
        ))
    };
    assert_eq!(collection("PubTator", &passages), ["# PMC9", "Fish swim."]);
    assert_eq!(
        collection("Our notes", "<passage><text>Fish swim.</text></passage>"),
        ["# 41", "Fish swim."]
    );
}

#[test]
fn json_that_is_cut_off_is_a_fault_on_its_line() {
    let fault =
        transcript(TextFormat::BiocJson, "{\"id\": \"41\",\n\"passages\": [{\"text\": \"Fi")
            .unwrap_err();
    assert!(fault.to_string().starts_with("line 2: the BioC is cut off"), "{fault}");
}
