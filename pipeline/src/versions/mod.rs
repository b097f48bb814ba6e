//! Decides which copy of a document counts.
//!
//! Only PubMed and PMC ids supersede one another, each within its own kind. The latest version wins,
//! then XML over text, then the file with the later name, then the later place in it. Neither the
//! order in which files were given nor their times play any part.

mod dead;
mod id;
mod names;
#[cfg(test)]
mod properties;

pub use dead::Dead;
pub use id::Id;
pub use names::compare_names;

use rkyv::{Archive, Deserialize, Serialize};

/// What a file says of an id. The order is stored, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub enum Role {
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
pub struct Listed {
    pub id: Id,
    pub role: Role,
    /// Its place among the file's documents that have such an id.
    pub place: u32,
}

/// For each file, the sorted places of the documents that were counted and must not be. A file is
/// its name and its list, in which later mentions come later.
pub fn superseded(files: &[(&str, &[Listed])]) -> Vec<Vec<u32>> {
    let mut all: Vec<(Listed, u32)> =
        Vec::with_capacity(files.iter().map(|file| file.1.len()).sum());
    for (&(_, listed), file) in files.iter().zip(0..) {
        all.extend(listed.iter().map(|&listed| (listed, file)));
    }
    // Both sorts are stable, so the mentions of one file stay in their order.
    all.sort_by_key(|(listed, _)| listed.id);
    let mut dead = vec![Vec::new(); files.len()];
    for mentions in
        all.chunk_by_mut(|a, b| a.0.id.is_same_document(b.0.id)).filter(|all| all.len() > 1)
    {
        let rank = |(listed, _): &(Listed, u32)| (listed.id, listed.role != Role::Plain);
        let name = |&(_, file): &(Listed, u32)| files[file as usize].0;
        mentions
            .sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| compare_names(name(a), name(b))));
        let mentions = &*mentions;
        let is_retracted = mentions.iter().any(|(listed, _)| listed.role == Role::Retraction);
        let mut latest = mentions.chunk_by(|a, b| a.0.id == b.0.id).filter_map(<[_]>::last);
        let live =
            latest.rfind(|(listed, _)| listed.role != Role::Deletion).filter(|_| !is_retracted);
        for mention @ (listed, file) in mentions {
            if matches!(listed.role, Role::Marked | Role::Plain)
                && live.is_none_or(|live| !std::ptr::eq(live, mention))
            {
                dead[*file as usize].push(listed.place);
            }
        }
    }
    dead.iter_mut().for_each(|places| places.sort_unstable());
    dead
}

#[cfg(test)]
mod tests {
    use super::*;
    use Role::*;

    /// Each file has one mention, and is named by its position. Returns those that are dead.
    fn dead(mentions: &[(&str, Role)]) -> Vec<usize> {
        let listed = |&(id, role): &(&str, Role)| {
            [Listed { id: Id::parse(id.as_bytes()).unwrap(), role, place: 0 }]
        };
        let lists: Vec<(String, [Listed; 1])> =
            (8..).map(|number| format!("file{number}")).zip(mentions.iter().map(listed)).collect();
        let files: Vec<(&str, &[Listed])> =
            lists.iter().rev().map(|(name, list)| (&**name, &list[..])).collect();
        superseded(&files)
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
            dead(&[("PMID-7", Marked), ("PMC7", Marked), ("PMID-7", Marked), ("PMID-7", Blank)]),
            [0, 2]
        );
        assert_eq!(dead(&[("PMC7.2", Plain), ("PMC7.1", Marked), ("PMC7", Marked)]), [1, 2]);
        assert_eq!(dead(&[("PMC7.1", Marked), ("PMC7", Plain)]), [1]);
    }

    #[test]
    fn a_deletion_holds_until_the_record_comes_again_and_a_retraction_for_ever() {
        assert_eq!(dead(&[("PMID-7", Marked), ("PMID-7", Deletion)]), [0]);
        assert_eq!(dead(&[("PMID-7", Marked), ("PMID-7", Deletion), ("PMID-7", Marked)]), [0]);
        assert_eq!(dead(&[("PMID-7", Marked), ("PMID-7.2", Marked), ("PMID-7.2", Deletion)]), [1]);
        assert_eq!(dead(&[("PMID-7", Marked), ("PMID-7", Retracted)]), [0]);
        assert_eq!(dead(&[("PMC7.1", Retraction), ("PMC7.2", Marked)]), [1]);
    }
}
