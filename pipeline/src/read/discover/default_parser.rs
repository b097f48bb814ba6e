//! Decides where the default parser reads raw text: anywhere but in a folder or archive that also has
//! CoNLL-U. Such text is most often the source of those parses, or a note about them.

use std::io;
use std::sync::Arc;

use framewright_core::stop::Stop;

use super::{Exclusions, Input, InputSource};
use crate::read::batch::{Buffers, Text};
use crate::read::format::{claims_conllu, without_ending};
use crate::read::prose::ProseBatch;
use crate::read::{self, BatchSink, PassOverCause, RawText, Settings};
use crate::versions::Id;

/// Whether these files, which one path of the user's led to, have raw text and no CoNLL-U.
pub fn has_only_raw_text(inputs: &[Input], exclusions: &Exclusions, stop: &Stop) -> bool {
    if inputs.iter().any(|input| claims_conllu(&input.absolute)) {
        return false;
    }
    let settings = Settings {
        buffers: &Buffers::new(1),
        exclusions,
        raw_text: RawText::PassOver,
        keeps_retracted: true,
        hashes: false,
        advance: &|_| {},
        stop,
    };
    let mut probe = Probe::default();
    for input in inputs {
        let is_file = matches!(input.source, InputSource::File(_)) && input.size.is_some();
        if !is_file || is_raw_by_name(&input.absolute) {
            probe.has_raw_text = true;
        } else {
            // A fault is reported when the file is read in earnest.
            let _ = read::read(input, &[], settings, &mut probe);
        }
        if probe.has_conllu {
            return false;
        }
    }
    probe.has_raw_text
}

/// PMC and PubMed have millions of files, which a night with nothing new must not open.
fn is_raw_by_name(path: &str) -> bool {
    without_ending(path, &[".xml", ".nxml", ".xml.gz", ".nxml.gz"]).is_some() || is_of_pmc(path)
}

/// Whether a file or its folder is named for an article of PMC.
fn is_of_pmc(path: &str) -> bool {
    let folder = path.rsplit(['/', '\\']).nth(1).unwrap_or_default();
    Id::in_file_name(path).is_some()
        || folder.starts_with("PMC") && Id::parse(folder.as_bytes()).is_some()
}

#[derive(Default)]
struct Probe {
    has_conllu: bool,
    has_raw_text: bool,
}

fn seen_enough() -> io::Result<()> {
    Err(io::Error::other("stopped"))
}

impl BatchSink for Probe {
    fn begin(&mut self, _: &str) {}

    fn send(&mut self, _: Text, _: u32, _: Option<Arc<str>>) -> io::Result<()> {
        self.has_conllu = true;
        seen_enough()
    }

    fn send_prose(&mut self, _: ProseBatch) -> io::Result<()> {
        Ok(())
    }

    /// An archive with an article of PMC is one of its packages, and need not be unpacked any further.
    fn pass_over(&mut self, name: &str, cause: PassOverCause) -> io::Result<()> {
        self.has_raw_text |= cause == PassOverCause::Unparsed;
        if cause == PassOverCause::Unparsed && is_of_pmc(name) { seen_enough() } else { Ok(()) }
    }
}
