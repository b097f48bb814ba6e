//! What was found in a sentence: for each head, the best event and the best entity, and any pairs and
//! actors that are sought.

use std::cmp::Reverse;

use crate::{TermId, TermKind};

const NONE: u32 = u32::MAX;

/// Length, then: the case is kept, the word class fits the tag, the form is the term's own.
pub type Rank = (u32, bool, bool, bool, Reverse<TermId>);

/// A term found in a sentence.
#[derive(Clone, Copy)]
pub struct Mention {
    pub term: TermId,
    /// Whether it was matched as a verb.
    pub is_verb: bool,
    /// The index of its first word, and of its head.
    pub first: u32,
    pub head: u32,
    pub(super) rank: Rank,
}

impl Mention {
    /// The length of its term.
    pub fn pieces(&self) -> u32 {
        self.rank.0
    }
}

#[derive(Default)]
pub struct Found {
    /// The events, and the entities.
    mentions: [Vec<Mention>; 2],
    /// For each word, its places in those two lists.
    places: Vec<[u32; 2]>,
    /// The heads of two entities that are a pair.
    pub pairs: Vec<[usize; 2]>,
    /// The words that are nouns for actors.
    pub actors: Vec<usize>,
}

impl Found {
    pub(super) fn clear(&mut self, words: usize) {
        self.mentions.iter_mut().for_each(Vec::clear);
        self.pairs.clear();
        self.actors.clear();
        self.places.clear();
        self.places.resize(words, [NONE; 2]);
    }

    #[inline]
    pub(super) fn offer(&mut self, kind: TermKind, mention: Mention) {
        let (mentions, place) = (
            &mut self.mentions[kind as usize],
            &mut self.places[mention.head as usize][kind as usize],
        );
        match mentions.get_mut(*place as usize) {
            Some(best) if mention.rank > best.rank => *best = mention,
            Some(_) => {}
            None => {
                *place = mentions.len() as u32;
                mentions.push(mention);
            }
        }
    }

    pub fn has_event(&self) -> bool {
        !self.mentions[TermKind::Event as usize].is_empty()
    }

    pub fn has_sought(&self) -> bool {
        !self.pairs.is_empty() || !self.actors.is_empty()
    }

    #[inline]
    fn get(&self, kind: TermKind, head: usize) -> Option<&Mention> {
        self.mentions[kind as usize].get(self.places[head][kind as usize] as usize)
    }

    #[inline]
    pub fn event(&self, head: usize) -> Option<&Mention> {
        self.get(TermKind::Event, head)
    }

    #[inline]
    pub fn entity(&self, head: usize) -> Option<&Mention> {
        self.get(TermKind::Entity, head)
    }

    pub fn entities(&self) -> &[Mention] {
        &self.mentions[TermKind::Entity as usize]
    }
}
