//! A cut-off or corrupt file never gives a part of its counts.

use framewright_pipeline::Error;
use tempfile::TempDir;

use crate::common::*;

const TAR_BLOCK: usize = 512;

fn archive() -> Vec<u8> {
    tar(&[("a", document("a", 0..5)), ("b", document("b", 5..9))])
}

#[track_caller]
fn assert_fails(bytes: &[u8], damage: &str) {
    match mine_bytes(bytes, |_| {}) {
        Err(Error::File(error)) => assert_says(error, "corpus"),
        other => panic!("{damage}: {:?}", other.map(|mined| mined.counts.totals)),
    }
}

#[test]
fn cut_gzip_fails() {
    for whole in [gzip(sentences(0..9)), gzip(archive()), gzip(sentences(0..MANY))] {
        // Every cut in the header and the trailer, and a few between them.
        let (body, trailer) = (11, whole.len() - 9);
        let between = (body..trailer).step_by(whole.len() / 12);
        for length in (1..body).chain(between).chain(trailer..whole.len()) {
            assert_fails(&whole[..length], &format!("{length} of {} bytes", whole.len()));
        }
    }
}

#[test]
fn tar_cut_before_its_end_mark_fails() {
    let whole = archive();
    let end_mark = whole.len() - 2 * TAR_BLOCK;
    // The stride meets every border between blocks.
    for length in (128..end_mark + TAR_BLOCK).step_by(128) {
        assert_fails(&whole[..length], &format!("{length} bytes"));
        assert_fails(&gzip(&whole[..length]), &format!("{length} bytes in sound gzip"));
    }
}

#[test]
fn a_flipped_byte_under_a_checksum_fails_or_is_harmless() {
    let (a, b) = (document("a", 0..5), document("b", 5..9));
    let expected = counts_of(archive());
    // Tar has checksums for its headers only, so its members here are in gzip.
    let files = [
        ("gzip", [gzip(&a), gzip(&b)].concat(), 5),
        ("tar.gz", gzip(archive()), 9),
        ("tar", tar(&[("a.gz", gzip(&a)), ("b.gz", gzip(&b))]), 32),
    ];
    for (name, whole, stride) in files {
        for at in (0..whole.len()).step_by(stride) {
            let mut bytes = whole.clone();
            bytes[at] ^= 1 << (at % 7);
            match mine_bytes(bytes, |_| {}) {
                Ok(mined) => assert!(mined.counts == expected, "{name}, byte {at}"),
                Err(error) => assert!(matches!(error, Error::File(_)), "{name}, {at}: {error}"),
            }
        }
    }
}

#[test]
fn keep_going_leaves_out_all_of_a_damaged_file() {
    let (good, long) = (document("good", 0..9), document("bad", 0..MANY));
    let cut = |bytes: Vec<u8>, lost: usize| bytes[..bytes.len() - lost].to_vec();
    let mut wrong_checksum = gzip(&long);
    *wrong_checksum.iter_mut().nth_back(5).unwrap() ^= 1;
    let damaged = [
        cut(gzip(&long), 1),
        cut(tar(&[("whole", &long), ("half", &long)]), 9999),
        cut(long.into(), 12),
        wrong_checksum,
    ];
    for bytes in damaged {
        let folder = TempDir::new().unwrap();
        let paths = [write(&folder, "bad", bytes), write(&folder, "good", &good)];
        assert!(matches!(mine_with(&paths, |_| {}), Err(Error::File(_))));
        let mined = mine_with(&paths, |options| options.keep_going = true).unwrap();
        assert_eq!((mined.files, mined.left_out.len()), (1, 1));
        assert_says(&mined.left_out[0], "/bad:");
        assert_eq!(mined.counts, counts_of(&good));
    }
}

#[test]
fn endless_layers_of_packing_are_refused() {
    let packed = |layers| (0..layers).fold(sentence(0).into_bytes(), |bytes, _| gzip(bytes));
    assert_eq!(counts_of(packed(8)).totals.sentences, 1);
    assert_says(mine_bytes(packed(9), |_| {}).unwrap_err(), "more than 8 layers");
}
