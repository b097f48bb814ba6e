//! The layouts of plain text.

use super::{NOTES, OLDER_PMC, PMC, TextFormat, transcript};

fn read(text: impl AsRef<[u8]>) -> String {
    transcript(TextFormat::Plain, text).unwrap().join("|")
}

#[test]
fn wrapped_lines_are_joined_whatever_ends_them() {
    let expected = "# |Transport|\
        Cells transport ions across the membrane, as shown by Li et al. in yeast.|\
        Pumps export sodium, and they import a well-known ion.|\
        Vesicles release hormones when they are given by Golgi bodies to the membrane.";
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(read(NOTES.replace('\n', ending)), expected);
        assert_eq!(read(NOTES.replace("\n\n", "\n").replace('\n', ending)), expected);
    }
}

#[test]
fn a_sentence_to_a_line_is_left_so() {
    for text in [
        "Results\nCells need vitamin D.\np53 binds DNA.\nactin moves.",
        "the cell transports ions to the cytosol\nthe pump exports sodium from the cell",
        "Cells transport many ions to the cytosol\nPumps export sodium from the cell",
    ] {
        assert_eq!(read(text), format!("# |{}", text.replace('\n', "|")));
    }
}

#[test]
fn windows_1252_and_a_byte_order_mark_are_read() {
    assert_eq!(read(b"It is 5 \xb5m \x96 small."), "# |It is 5 µm – small.");
    assert_eq!(read("\u{feff}It lies in [0, 1]."), "# |It lies in [0, 1].");
    assert_eq!(read(""), "# ");
}

#[test]
fn the_edges_of_windows_do_not_show() {
    let sentence = "Large β-cells of the pancreas release Insulin into the blood.";
    let expected = format!("# |{}", [sentence; 30_000].join("|"));
    let wrapped = sentence.replace(" Insulin", "\r\nInsulin") + "\r\n";
    for unit in [format!("{sentence} "), format!("{sentence}\r\n"), wrapped] {
        assert!(read(unit.repeat(30_000)) == expected, "{unit:?}");
    }
}

#[test]
fn pmc_text_loses_its_front_matter_tables_and_references() {
    let expected = "How cells move ions|Cells move many ions.|Results|Ions move.|Rates.";
    assert_eq!(read(PMC), format!("# PMC12.2|{expected}"));
    assert_eq!(read(OLDER_PMC), format!("# |{expected}"));
}
