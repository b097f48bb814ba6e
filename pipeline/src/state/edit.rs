//! Brings the counts of a unit up to date from its kept text, at the cost of what has changed.
//!
//! The sentences that must go are counted for the old terms and subtracted. Those that must come are
//! counted for the new terms and added. A sentence that a change of terms may affect does both.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::affected::{self, Affected};
use super::text::{DocumentSelection, KeptFile, Replay, SentenceFilter};
use crate::counts::Counts;
use crate::run::context::Context;
use crate::run::pass::{GroupOutcome, Purpose};
use crate::run::stages;
use crate::threads::lock;
use crate::{BrokenSentence, Error, TermId, Terms};

/// For each file of a unit, the places of its superseded documents. `None` for a file that does not
/// count.
pub type Liveness = Vec<Option<Vec<u32>>>;

/// A unit's text and counts, and what is to become of them.
pub struct Edit {
    pub text: PathBuf,
    pub files: Vec<KeptFile>,
    pub counts: Counts,
    pub before: Liveness,
    pub after: Liveness,
    /// The first few sentences that the parser failed on.
    pub broken: Vec<BrokenSentence>,
    pub is_damaged: AtomicBool,
}

/// The terms that some units were counted for.
pub struct OldTerms<'o> {
    /// `None` if they are those of the run.
    context: Option<Context<'o>>,
    ids: Vec<Option<TermId>>,
    changed: Vec<Vec<String>>,
}

impl<'o> OldTerms<'o> {
    pub fn new(terms: Option<&'o Terms>, new: &'o Context) -> Self {
        OldTerms {
            context: terms.map(|terms| new.with_terms(terms)),
            ids: affected::renumbering(terms.unwrap_or(new.terms), new.terms),
            changed: terms
                .map(|terms| affected::changed_phrases(terms, new.terms))
                .unwrap_or_default(),
        }
    }
}

fn without(places: &[u32], others: &[u32]) -> Vec<u32> {
    places.iter().copied().filter(|place| others.binary_search(place).is_err()).collect()
}

impl Edit {
    fn replay<'r>(
        &'r self,
        file: usize,
        documents: DocumentSelection,
        sentences: Option<SentenceFilter<'r>>,
    ) -> Replay<'r> {
        let (text, is_damaged) = (&*self.text, &self.is_damaged);
        Replay { text, file: &self.files[file], documents, sentences, is_damaged }
    }

    /// The documents that count on the one side and not on the other.
    fn difference<'r>(&'r self, one: &Liveness, other: &Liveness) -> Vec<Replay<'r>> {
        let documents = one.iter().zip(other).map(|sides| match sides {
            (None, _) => DocumentSelection::Only(Vec::new()),
            (Some(superseded), None) => DocumentSelection::AllBut(superseded.clone()),
            (Some(superseded), Some(others)) => {
                DocumentSelection::Only(without(others, superseded))
            }
        });
        documents.enumerate().map(|(file, documents)| self.replay(file, documents, None)).collect()
    }

    /// The documents that come.
    pub fn additions(&self) -> Vec<Replay<'_>> {
        self.difference(&self.after, &self.before)
    }

    /// Some sentences of the documents that count on both sides.
    fn shared<'r>(
        &'r self,
        sides: [&Liveness; 2],
        sentences: SentenceFilter<'r>,
    ) -> Vec<Replay<'r>> {
        let files = sides[0].iter().zip(sides[1]).enumerate().filter_map(|(file, (one, other))| {
            let mut superseded = [one.as_deref()?, other.as_deref()?].concat();
            superseded.sort_unstable();
            Some(self.replay(file, DocumentSelection::AllBut(superseded), Some(sentences)))
        });
        files.collect()
    }

    /// The sample of cases has one record for all the copies of a sentence. So when one copy goes, the
    /// others are counted again.
    fn removed_texts(&self) -> HashSet<u64> {
        let mut texts = HashSet::default();
        for replay in self.difference(&self.before, &self.after) {
            // Nothing here fails.
            let _ = replay.each(&|_| {}, |found| {
                texts.insert(xxh3_64(found.sentence.as_bytes()));
                Ok(())
            });
        }
        texts
    }

    pub fn is_damaged(&self) -> bool {
        self.is_damaged.load(Ordering::Relaxed)
    }
}

/// The sentences to count again in the documents that stay.
struct Recounted {
    affected: Option<Affected>,
    texts: HashSet<u64>,
}

impl Recounted {
    /// `None` where nothing needs to be, so that the text is not even read.
    fn filter(self) -> Option<impl Fn(&str) -> bool + Sync> {
        (self.affected.is_some() || !self.texts.is_empty()).then_some(move |sentence: &str| {
            self.affected.as_ref().is_some_and(|affected| affected.has(sentence))
                || !self.texts.is_empty() && self.texts.contains(&xxh3_64(sentence.as_bytes()))
        })
    }
}

/// The outcome of each group. A group with nothing to read has none.
fn count(groups: &[Vec<Replay>], context: &Context) -> Result<Vec<GroupOutcome>, Error> {
    let outcomes: Vec<Mutex<GroupOutcome>> = groups.iter().map(|_| Mutex::default()).collect();
    stages::run(groups, context, Purpose::Edit, &|group, outcome| {
        *lock(&outcomes[group]) = outcome;
        Ok(())
    })?;
    Ok(outcomes.iter().map(|outcome| std::mem::take(&mut *lock(outcome))).collect())
}

/// Makes the edits, and says of each whether that went well. One that did not has lost its counts.
pub fn apply(edits: &mut [Edit], old: &OldTerms, new: &Context) -> Result<Vec<bool>, Error> {
    let mut is_sound = vec![true; edits.len()];
    let recounted = edits.iter().zip(&mut is_sound).map(|(edit, is_sound)| {
        let affected =
            (!old.changed.is_empty()).then(|| Affected::new(&old.changed, &edit.counts.lemmas));
        *is_sound = !matches!(affected, Some(None));
        let texts =
            if edit.counts.cases.is_some() { edit.removed_texts() } else { HashSet::default() };
        Recounted { affected: affected.flatten(), texts }.filter()
    });
    let filters: Vec<_> = recounted.collect();
    let side = |is_added: bool, context: &Context| {
        let groups = edits.iter().zip(&filters).map(|(edit, filter)| {
            let mut replays = if is_added {
                edit.additions()
            } else {
                edit.difference(&edit.before, &edit.after)
            };
            replays.extend(
                filter.iter().flat_map(|filter| edit.shared([&edit.before, &edit.after], filter)),
            );
            replays
        });
        count(&groups.collect::<Vec<_>>(), context)
    };
    let removed = old.context.as_ref().map_or_else(|| side(false, new), |old| side(false, old))?;
    let added = side(true, new)?;
    for (((edit, removed), added), is_sound) in
        edits.iter_mut().zip(removed).zip(added).zip(&mut is_sound)
    {
        let amended =
            std::mem::take(&mut edit.counts).amended(removed.counts, &old.ids, added.counts);
        let has_cases = |counts: &Counts| {
            let limits = counts.cases.as_ref().zip(new.options.cases);
            limits.is_none_or(|(cases, wanted)| cases.limit() >= wanted.get())
        };
        *is_sound &= amended.as_ref().is_some_and(has_cases);
        (edit.counts, edit.broken) = (amended.unwrap_or_default(), added.notes.broken);
    }
    refill(edits, &mut is_sound, new)?;
    for (edit, is_sound) in edits.iter_mut().zip(&mut is_sound) {
        edit.counts.choose_examples();
        *is_sound &= !edit.is_damaged();
    }
    Ok(is_sound)
}

/// Where a row has run out of candidates for its example, counts the sentences that may have it again.
fn refill(edits: &mut [Edit], is_sound: &mut [bool], context: &Context) -> Result<(), Error> {
    let filters = edits.iter().map(|edit| {
        let mut phrases = Vec::new();
        for sign in edit.counts.exhausted().collect::<BTreeSet<_>>() {
            match sign {
                Ok(term) => phrases.extend(affected::phrases(&context.terms[term])),
                Err(actor) => phrases.push(affected::words(actor)),
            }
        }
        let affected = (!phrases.is_empty()).then(|| Affected::new(&phrases, &edit.counts.lemmas));
        Recounted { affected: affected.flatten(), texts: HashSet::default() }.filter()
    });
    let filters: Vec<_> = filters.collect();
    let groups = edits.iter().zip(&filters).map(|(edit, filter)| {
        filter.iter().flat_map(|filter| edit.shared([&edit.after; 2], filter)).collect()
    });
    let fresh = count(&groups.collect::<Vec<_>>(), context)?;
    for (index, outcome) in fresh.into_iter().enumerate() {
        is_sound[index] &= edits[index].counts.refill(&outcome.counts);
    }
    Ok(())
}
