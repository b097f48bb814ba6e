//! Lists the PubMed and PMC documents of one file as it is read, and keeps out those that are
//! superseded.

use std::ops::Range;
use std::sync::Arc;

use super::batch::Text;
use crate::conllu::lines;
use crate::versions::{Id, IdStatus, ListedId, compare_names};

pub struct Ledger<'d> {
    /// The sorted places of the documents to keep out.
    superseded: &'d [u32],
    listed: Vec<ListedId>,
    /// Each text of the file that lists something: its name, and where its mentions start.
    texts: Vec<(String, usize)>,
    /// Whether the open document is superseded.
    is_skipping: bool,
}

impl<'d> Ledger<'d> {
    pub fn new(superseded: &'d [u32]) -> Ledger<'d> {
        Ledger { superseded, listed: Vec::new(), texts: Vec::new(), is_skipping: false }
    }

    /// The file itself begins, or a member of it.
    pub fn begin(&mut self, name: &str) {
        self.texts.pop_if(|(_, start)| *start == self.listed.len());
        self.texts.push((name.to_owned(), self.listed.len()));
        self.is_skipping = false;
    }

    /// Notes a mention of an id. Returns false if that is a document which must be kept out.
    pub fn list(&mut self, id: &[u8], status: IdStatus) -> bool {
        let Some(id) = Id::parse(id) else { return true };
        let place = self.next_place();
        self.listed.push(ListedId { id, status, place });
        self.superseded.binary_search(&place).is_err()
    }

    pub fn next_place(&self) -> u32 {
        self.listed.len() as u32
    }

    /// Corrects the role of a mention.
    pub fn recast(&mut self, place: u32, status: IdStatus) {
        self.listed[place as usize].status = status;
    }

    /// Lists a batch of CoNLL-U, and returns it with the lines of superseded documents made blank,
    /// and the id of the last live document that it opens.
    pub fn conllu(&mut self, text: Text) -> (Text, Option<Arc<str>>) {
        let mut last = None;
        let (mut gaps, mut start): (Vec<Range<usize>>, _) = (Vec::new(), 0);
        for (line, id) in lines::documents(&text) {
            gaps.extend(self.is_skipping.then_some(start..line));
            (self.is_skipping, start) = (!self.list(id, IdStatus::Marked), line);
            last = if self.is_skipping { last } else { Some(id) };
        }
        let last = last.map(|id| String::from_utf8_lossy(id).into());
        gaps.extend(self.is_skipping.then_some(start..text.len()));
        if gaps.is_empty() {
            return (text, last);
        }
        let (mut kept, mut end) = (Vec::with_capacity(text.len()), 0);
        for gap in gaps {
            kept.extend_from_slice(&text[end..gap.start]);
            kept.extend(memchr::memchr_iter(b'\n', &text[gap.clone()]).map(|_| b'\n'));
            end = gap.end;
        }
        kept.extend_from_slice(&text[end..]);
        let length = kept.len();
        (Text { buffer: kept, length }, last)
    }

    /// The mentions, with an archive's members in the order of their names.
    pub fn finish(self) -> Vec<ListedId> {
        let ends = self.texts.iter().skip(1).map(|&(_, start)| start).chain([self.listed.len()]);
        let mut texts: Vec<_> = self.texts.iter().zip(ends).collect();
        texts.sort_by(|(a, _), (b, _)| compare_names(&a.0, &b.0));
        texts.into_iter().flat_map(|(&(_, start), end)| &self.listed[start..end]).copied().collect()
    }
}
