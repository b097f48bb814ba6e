//! Which files are taken for unparsed text.

use super::{FIXTURES, TextFormat};

#[test]
fn each_kind_is_told() {
    for (kind, text) in FIXTURES {
        assert_eq!(TextFormat::of(text.as_bytes()), Some(kind));
        assert_eq!(TextFormat::of(format!("\u{feff}{text}").as_bytes()), Some(kind));
    }
}

#[test]
fn the_least_prose_is_prose() {
    for text in [
        &b"cells divide"[..],
        b"Cells divide.\n",
        b"p53 binds DNA (Fig. 2).",
        b"It is 5 \xb5m wide.",
        b"Cells bind TNF-\xce",
        b"[3H]Leucine enters the cell.",
        b"<5% of the cells divide.",
        b"Cells divide in the skin.\n<i>E. coli</i> does so in the gut.",
        b"import of proteins needs ATP.",
        b"Cells from a PDF \0 divide.",
        b"Transport\n\nCells move ions.\n",
        b"Cells grow, divide, and die.\nIons enter, bind, and leave.\n",
    ] {
        assert_eq!(TextFormat::of(text), Some(TextFormat::Plain), "{}", text.escape_ascii());
    }
}

#[test]
fn other_files_are_not() {
    for text in [
        &b""[..],
        b"\x89PNG\r\n\x1a\n\0\0",
        b"C\0e\0l\0l\0s\0 \0d\0i\0e\0.\0",
        b"%PDF-1.4 some words here",
        b"{\"text\": \"Cells divide in the skin.\"}",
        b"[\n \"Cells divide in the skin.\"]",
        b"<html><body><article><p>Cells divide.</p></article></body></html>",
        b"<article><h1>Cells divide.</h1></article>",
        b"<rdf:RDF><owl:Class/></rdf:RDF>",
        b"id,text\n1,Cells divide in the skin of mice.\n2,Ions move into the cell.\n",
        b"id\ttext\n1\tCells divide in the skin of mice.\n",
        b"oa/PMC1.tar.gz\noa/PMC2.tar.gz\n",
        b"d41d8cd98f00b204e9800998ecf8427e  pubmed25n0001.xml.gz\n",
        b"MD5(pubmed25n0001.xml.gz)= d41d8cd98f00b204e9800998ecf8427e\n",
        b">sp|P1 Cellular tumor antigen of the mouse\nMEEPQSDPSV\n",
        b"import os\n\ndef main():\n    return the_answer\n",
        b"int main(void) {\n  return 0;\n}\n",
        b"2025-01-02 10:11:12 the download has started\n",
        b"format-version: 1.2\n\n[Term]\nname: cell division\n",
        b"PMID- 7\nTI  - Cells divide in the skin of mice.\n",
        b"TY  - JOUR\nTI  - Cells divide in the skin of mice.\n",
        b"@prefix ex: <x> .\nex:a a ex:b .\n",
        b"# text = Cells divide.\n1 Cells cell NOUN NNS _ 2 nsubj _ _\n",
        b"1\tCells\tcell\tNOUN\n2\tdivide\tdivide\tVERB\n",
        b"1 Cells cell NOUN NNS _ 2 nsubj _ _\n2 divide divide VERB VBP _ 0 root _ _\n",
    ] {
        assert_eq!(TextFormat::of(text), None, "{}", text.escape_ascii());
    }
}
