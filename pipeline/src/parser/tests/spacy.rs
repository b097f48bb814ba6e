//! The real spaCy: `FRAMEWRIGHT_PYTHON=DIR/bin/python cargo test -p framewright-pipeline -- --ignored`.

use std::io::read_to_string;

use super::*;
use crate::parser::spacy::{Spacy, WORKER};

#[test]
fn a_change_to_the_worker_is_weighed_against_the_cache() {
    assert_eq!(
        xxhash_rust::xxh3::xxh3_64(WORKER.as_bytes()),
        5714899394192169062,
        "if worker.py now writes anything else, raise OUTPUT_VERSION; then put its new hash here"
    );
}

#[test]
fn a_missing_python_is_an_error_that_says_how_to_install_one() {
    for python in ["/no/such/python", "false"] {
        let error = Spacy { python: python.into(), model: "m".into() }.identity().unwrap_err();
        let error = error.to_string();
        assert!(error.starts_with(python) && error.contains("micromamba create"), "{error}");
    }
}

#[test]
#[ignore = "needs spaCy"]
fn spacy_parses_the_demo_as_its_script_did() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/demo/corpus.conllu.gz");
    let demo = read_to_string(flate2::read::GzDecoder::new(fs::File::open(path).unwrap())).unwrap();
    let blocks = demo.split_inclusive("\n\n").take(256);
    let (sentences, parses): (Vec<_>, Vec<_>) = blocks
        .map(|block| block.split_once("# text = ").unwrap().1.split_once('\n').unwrap())
        .map(|(text, rows)| (text, Ok(rows.to_owned())))
        .unzip();
    let cache = tempfile::tempdir().unwrap();
    let pool = Pool::of(&"spacy".parse().unwrap(), cache.path(), NEVER).unwrap();
    assert!(!pool.identity().contains('/'), "{}", pool.identity());
    let mut worker = pool.worker();
    assert_eq!(worker.parse(&sentences), Ok(parses));
    for parse in
        worker.parse(&["Ions move. Cells grow.", "#", "α\u{1c}β", "( -LRB- &amp; )"]).unwrap()
    {
        assert_eq!(parse.unwrap().matches("\t0\troot\t").count(), 1);
    }
}

#[test]
#[ignore = "needs spaCy"]
fn a_missing_or_broken_model_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model");
    let parser = Parser::Spacy { model: model.display().to_string() };
    let open = || Pool::of(&parser, folder.path(), NEVER);
    assert!(matches!(open(), Err(ParserError::NoModel { .. })));
    fs::create_dir(&model).unwrap();
    let [old, new] = ["{}", "{ }"].map(|meta| {
        fs::write(model.join("meta.json"), meta).unwrap();
        open().unwrap()
    });
    assert_ne!(old.identity(), new.identity());
    let error = new.worker().parse(&["Ions move."]).unwrap_err().to_string();
    assert!(error.contains("cannot load") && error.contains("ValueError"), "{error}");
}
