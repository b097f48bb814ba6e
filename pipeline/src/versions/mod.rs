//! Decides which copy of a document counts.
//!
//! Only PubMed and PMC ids supersede one another, each within its own kind. The latest version wins,
//! then XML over text, then the file with the later name, then the later place in it. Neither the
//! order in which files were given nor their times play any part.

mod id;
mod names;
#[cfg(test)]
mod properties;
mod superseded;

pub use id::Id;
pub use names::compare_names;
pub use superseded::SupersededDocuments;

use rkyv::{Archive, Deserialize, Serialize};

/// What a file says of an id. The order is stored, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub enum IdStatus {
    /// A copy in XML or CoNLL-U.
    Marked,
    /// A copy in plain text, which has lost its structure.
    Plain,
    /// A copy with no sentence.
    Blank,
    /// A copy that says it is retracted, and so was not counted.
    Retracted,
    /// This version is deleted.
    Deletion,
    /// Every copy is retracted.
    Retraction,
}

/// One mention of an id in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct ListedId {
    pub id: Id,
    pub status: IdStatus,
    /// Its place among the file's documents that have such an id.
    pub place: u32,
}

/// For each file, the sorted places of the documents that were counted and must not be. A file is
/// its name and its list, in which later mentions come later.
pub fn find_superseded(files: &[(&str, &[ListedId])]) -> Vec<Vec<u32>> {
    let mut all: Vec<(ListedId, u32)> =
        Vec::with_capacity(files.iter().map(|file| file.1.len()).sum());
    for (&(_, listed), file) in files.iter().zip(0..) {
        all.extend(listed.iter().map(|&listed| (listed, file)));
    }
    // Both sorts are stable, so the mentions of one file stay in their order.
    all.sort_by_key(|(listed, _)| listed.id);
    let mut superseded = vec![Vec::new(); files.len()];
    for mentions in
        all.chunk_by_mut(|a, b| a.0.id.is_same_document(b.0.id)).filter(|all| all.len() > 1)
    {
        let rank = |(listed, _): &(ListedId, u32)| (listed.id, listed.status != IdStatus::Plain);
        let name = |&(_, file): &(ListedId, u32)| files[file as usize].0;
        mentions
            .sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| compare_names(name(a), name(b))));
        let mentions = &*mentions;
        let is_retracted = mentions.iter().any(|(listed, _)| listed.status == IdStatus::Retraction);
        let mut latest = mentions.chunk_by(|a, b| a.0.id == b.0.id).filter_map(<[_]>::last);
        let live = latest
            .rfind(|(listed, _)| listed.status != IdStatus::Deletion)
            .filter(|_| !is_retracted);
        for mention @ (listed, file) in mentions {
            if matches!(listed.status, IdStatus::Marked | IdStatus::Plain)
                && live.is_none_or(|live| !std::ptr::eq(live, mention))
            {
                superseded[*file as usize].push(listed.place);
            }
        }
    }
    superseded.iter_mut().for_each(|places| places.sort_unstable());
    superseded
}

#[cfg(test)]
mod tests {
    use super::*;
    use IdStatus::*;

    /// Each file has one mention, and is named by its position. Returns those that are superseded.
    fn superseded(mentions: &[(&str, IdStatus)]) -> Vec<usize> {
        let listed = |&(id, status): &(&str, IdStatus)| {
            [ListedId { id: Id::parse(id.as_bytes()).unwrap(), status, place: 0 }]
        };
        let lists: Vec<(String, [ListedId; 1])> =
            (8..).map(|number| format!("file{number}")).zip(mentions.iter().map(listed)).collect();
        let files: Vec<(&str, &[ListedId])> =
            lists.iter().rev().map(|(name, list)| (&**name, &list[..])).collect();
        find_superseded(&files)
            .iter()
            .rev()
            .enumerate()
            .filter(|(_, places)| !places.is_empty())
            .map(|(file, _)| file)
            .collect()
    }

    #[test]
    fn the_latest_copy_of_the_latest_version_counts() {
        assert_eq!(
            superseded(&[
                ("PMID-7", Marked),
                ("PMC7", Marked),
                ("PMID-7", Marked),
                ("PMID-7", Blank)
            ]),
            [0, 2]
        );
        assert_eq!(superseded(&[("PMC7.2", Plain), ("PMC7.1", Marked), ("PMC7", Marked)]), [1, 2]);
        assert_eq!(superseded(&[("PMC7.1", Marked), ("PMC7", Plain)]), [1]);
    }

    #[test]
    fn a_deletion_holds_until_the_record_comes_again_and_a_retraction_for_ever() {
        assert_eq!(superseded(&[("PMID-7", Marked), ("PMID-7", Deletion)]), [0]);
        assert_eq!(
            superseded(&[("PMID-7", Marked), ("PMID-7", Deletion), ("PMID-7", Marked)]),
            [0]
        );
        assert_eq!(
            superseded(&[("PMID-7", Marked), ("PMID-7.2", Marked), ("PMID-7.2", Deletion)]),
            [1]
        );
        assert_eq!(superseded(&[("PMID-7", Marked), ("PMID-7", Retracted)]), [0]);
        assert_eq!(superseded(&[("PMC7.1", Retraction), ("PMC7.2", Marked)]), [1]);
    }
}
