//! Takes some sentences out of counts and puts others in, also from one set of terms to another.
//!
//! The result is what counting all the sentences afresh would give. Where the parts do not fit
//! together, as when a parser has changed its mind, there is no result.

use super::examples::ExampleSample;
use super::merge::{Merge, Subtract};
use super::spares::Candidates;
use super::sum::merge;
use super::{Counts, EventFiller, EventFrame, Link, PredicateFrame, Statement, Topic, WordKey};
use crate::TermId;

/// The new id of each old term, unless it is gone or has changed. Their order stays.
type Renumbering = [Option<TermId>];

/// The key of a table, whose terms can be renumbered.
trait TableKey: Ord + Sized {
    fn renumbered(self, ids: &Renumbering) -> Option<Self>;
}

impl TableKey for TermId {
    fn renumbered(self, ids: &Renumbering) -> Option<TermId> {
        *ids.get(self.index())?
    }
}

impl TableKey for EventFrame {
    fn renumbered(self, ids: &Renumbering) -> Option<EventFrame> {
        Some(EventFrame { event: self.event.renumbered(ids)?, ..self })
    }
}

impl TableKey for EventFiller {
    fn renumbered(self, ids: &Renumbering) -> Option<EventFiller> {
        let (event, entity) = (self.event.renumbered(ids)?, self.entity.renumbered(ids)?);
        Some(EventFiller { event, entity, ..self })
    }
}

impl TableKey for Link {
    fn renumbered(self, ids: &Renumbering) -> Option<Link> {
        Some(Link { entity: self.entity.renumbered(ids)?, ..self })
    }
}

impl TableKey for PredicateFrame {
    fn renumbered(self, _: &Renumbering) -> Option<PredicateFrame> {
        Some(self)
    }
}

impl TableKey for Statement {
    fn renumbered(self, ids: &Renumbering) -> Option<Statement> {
        let topic = match self.topic {
            Topic::Pair(one, other) => Topic::Pair(one.renumbered(ids)?, other.renumbered(ids)?),
            Topic::Filler(event, entity) => {
                Topic::Filler(event.renumbered(ids)?, entity.renumbered(ids)?)
            }
            actor @ Topic::Actor(_) => actor,
        };
        Some(Statement { topic, ..self })
    }
}

fn amended<K: TableKey, V: Merge + Subtract + Default + PartialEq>(
    rows: Vec<(K, V)>,
    removed: Vec<(K, V)>,
    ids: &Renumbering,
    added: Vec<(K, V)>,
) -> Option<Vec<(K, V)>> {
    let (mut kept, mut removed) = (Vec::with_capacity(rows.len()), removed.into_iter().peekable());
    for (key, mut value) in rows {
        if let Some((_, part)) = removed.next_if(|(other, _)| *other == key) {
            value = value.minus(part)?;
        }
        if value != V::default() {
            kept.push((key.renumbered(ids)?, value));
        }
    }
    removed.peek().is_none().then(|| merge(kept, added))
}

/// A sentence that is counted again gives its candidate back, so both steps are taken at once.
fn amended_spares<K: TableKey>(
    rows: Vec<(K, Candidates)>,
    removed: Vec<(K, Candidates)>,
    ids: &Renumbering,
    added: Vec<(K, Candidates)>,
) -> Option<Vec<(K, Candidates)>> {
    let mut kept = Vec::with_capacity(rows.len());
    let (mut removed, mut added) = (removed.into_iter().peekable(), added.into_iter().peekable());
    for (key, mut candidates) in rows {
        let gone = removed.next_if(|(other, _)| *other == key).map(|(_, gone)| gone);
        let key = key.renumbered(ids);
        kept.extend(std::iter::from_fn(|| added.next_if(|(other, _)| Some(other) < key.as_ref())));
        let new = added.next_if(|(other, _)| Some(other) == key.as_ref()).map(|(_, new)| new);
        if gone.is_some() || new.is_some() {
            candidates = candidates.amended(&gone.unwrap_or_default(), new.unwrap_or_default())?;
        }
        if !candidates.is_empty() {
            kept.push((key?, candidates));
        }
    }
    kept.extend(added);
    removed.peek().is_none().then_some(kept)
}

impl Counts {
    /// `removed` was counted for the old terms, and `added` for the new ones. All three have their
    /// documents and their spares. The examples are still to be [chosen](Counts::choose_examples).
    pub(crate) fn amended(
        self,
        removed: Counts,
        ids: &Renumbering,
        added: Counts,
    ) -> Option<Counts> {
        if [&self, &removed, &added].iter().any(|counts| counts.is_thinned()) {
            return None;
        }
        let mut totals = self.totals.minus(removed.totals)?;
        totals += added.totals;
        let mut documents = self.documents;
        documents.extend(added.documents);
        documents.sort();
        let mut gone = removed.documents.into_iter().peekable();
        documents.retain(|document| gone.next_if_eq(document).is_none());
        let frames = amended(self.frames, removed.frames, ids, added.frames)?;
        let mut words = merge(self.words, added.words);
        let has_frame = |word: &WordKey| {
            frames.binary_search_by_key(word, |(key, _)| key.predicate.word).is_ok()
        };
        words.retain(|(word, _)| has_frame(word));
        let cases = self.cases.zip(removed.cases).zip(added.cases);
        gone.peek().is_none().then_some(
            Counts {
                totals,
                documents,
                event_frames: amended(
                    self.event_frames,
                    removed.event_frames,
                    ids,
                    added.event_frames,
                )?,
                event_fillers: amended(
                    self.event_fillers,
                    removed.event_fillers,
                    ids,
                    added.event_fillers,
                )?,
                links: amended(self.links, removed.links, ids, added.links)?,
                nouns: amended(self.nouns, removed.nouns, ids, added.nouns)?,
                spares: amended_spares(self.spares, removed.spares, ids, added.spares)?,
                spare_statements: amended_spares(
                    self.spare_statements,
                    removed.spare_statements,
                    ids,
                    added.spare_statements,
                )?,
                lemmas: merge(self.lemmas, added.lemmas),
                cases: cases.map(|((cases, removed), added)| cases.amended(&removed, added)),
                frames,
                words,
                ..Counts::default()
            }
            .thinned(),
        )
    }

    /// For each row whose known candidates are all gone, a term or else a word that its sentences have.
    pub(crate) fn exhausted(&self) -> impl Iterator<Item = Result<TermId, &str>> {
        let frames = self.spares.iter().filter(|(_, candidates)| candidates.first().is_none());
        let statements = self.spare_statements.iter().filter(|(_, own)| own.first().is_none());
        frames.map(|(key, _)| Ok(key.event)).chain(statements.map(|(key, _)| key.sign()))
    }

    /// Takes the candidates of those rows from counts of all such sentences, and says if it had them.
    pub(crate) fn refill(&mut self, fresh: &Counts) -> bool {
        fn refill<K: Ord>(rows: &mut [(K, Candidates)], fresh: &[(K, Candidates)]) -> bool {
            rows.iter_mut().filter(|(_, own)| own.first().is_none()).all(|(key, candidates)| {
                let found = fresh.binary_search_by(|(other, _)| other.cmp(key));
                found.map(|at| *candidates = fresh[at].1.clone()).is_ok()
            })
        }
        refill(&mut self.spares, &fresh.spares)
            && refill(&mut self.spare_statements, &fresh.spare_statements)
    }

    /// Makes the examples of the first candidates.
    pub(crate) fn choose_examples(&mut self) {
        let of_term = |rows: &[(EventFrame, Candidates)]| {
            let first = rows.iter().filter_map(|(_, candidates)| candidates.first().cloned());
            (rows[0].0.event, ExampleSample::from_iter(first).into_examples())
        };
        self.examples = self.spares.chunk_by(|a, b| a.0.event == b.0.event).map(of_term).collect();
        let statements = self.spare_statements.iter();
        self.statements = statements.map(|(key, own)| (key.clone(), own.sightings())).collect();
    }
}
