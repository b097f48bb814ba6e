//! What one sentence says, before it is a tree.

use foldhash::HashSet;

use super::statement::{Claim, Setting};
use crate::syntax::{Clause, Phrase};

/// One sentence, before its setting and its mentions have their form.
pub struct SentencePlan {
    pub core: Core,
    pub setting: Setting,
    /// Whether its setting must be said, even if the last sentence had the same.
    pub is_repeat: bool,
    pub words: usize,
    pub paragraph: usize,
    /// The parts of its setting that are said before its subject.
    pub fronted: Setting,
    /// Whether its process is said at its end.
    pub ends_with_process: bool,
}

pub enum Core {
    Claims(Box<Claims>),
    Whole(Box<Clause<'static>>, usize),
    Pinned(usize),
}

pub struct Claims {
    pub subject: Phrase<'static>,
    /// Those with verbs come before those with attributes.
    pub main: Vec<Claim>,
    /// An attribute that is said beside the subject: "A, whose mass is M, binds B".
    pub aside: Option<Claim>,
    /// What is said of the last object.
    pub relative: Vec<Claim>,
    /// The subject of those claims, if they only have the last object as their place.
    pub relative_subject: Option<Phrase<'static>>,
    /// Whether only its subject can be meant by "it" here.
    pub may_be_pronoun: bool,
}

impl SentencePlan {
    pub fn new(core: Core, setting: Setting, words: usize) -> SentencePlan {
        let (is_repeat, paragraph, fronted, ends_with_process) = Default::default();
        SentencePlan {
            core,
            words: words + setting.place_words(),
            setting,
            is_repeat,
            paragraph,
            fronted,
            ends_with_process,
        }
    }

    /// The items that it tells, each once.
    pub fn items(&self) -> Vec<usize> {
        match &self.core {
            Core::Claims(own) => {
                let mut seen = HashSet::default();
                own.all()
                    .flat_map(|claim| &claim.items)
                    .copied()
                    .filter(|&item| seen.insert(item))
                    .collect()
            }
            Core::Whole(_, item) | Core::Pinned(item) => vec![*item],
        }
    }

    pub fn claims(&self) -> Option<&Claims> {
        if let Core::Claims(claims) = &self.core { Some(claims) } else { None }
    }
}

impl Claims {
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Claim> {
        self.aside.iter().chain(&self.main).chain(&self.relative)
    }

    /// Whether they have a connective, which the next sentence does not repeat.
    pub fn has(&self, connective: &str) -> bool {
        self.all().any(|own| own.said.predicate.connective == Some(connective))
    }
}
