//! Sums up the annotations of a gene: it leaves out the terms that others imply, and cuts long
//! lists to common ancestors.
//!
//! Whatever is left follows from the annotations, and whatever is left out is listed with the reason.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use framewright_core::sort::SharedSort;

use super::hierarchy::{Hierarchy, TermId};
use crate::event::{Arg, Aspect, Event, OBJECT, SUBJECT};
use crate::generate::tree::distinct;
use crate::kb::annotated_term;

/// The most terms after one predicate. Five of GO's labels fill a sentence of 30 words.
const MOST_TERMS: usize = 5;
/// A term with more kinds says too little to stand for others. In GO, "cell division" and
/// "regulation of cell cycle" have fewer, and "signal transduction" and "organelle" have more.
const MOST_KINDS: usize = 300;
/// The role that gives the sign of "acts upstream of". The others after the term narrow the annotation.
const EFFECT: &str = "with";

/// What is said of a gene with one term.
pub struct Entry {
    pub event: Event,
    term: Option<TermId>,
    /// The places of the annotations that it stands for.
    pub sources: Vec<usize>,
    /// Whether it denies what another annotation affirms.
    pub is_disputed: bool,
    /// Whether it is that other annotation, which is never cut, so that both sides are told.
    is_denied: bool,
}

impl Entry {
    fn object(&self) -> &Arg {
        &self.event.args[1]
    }

    fn is_prediction(&self) -> bool {
        self.event.modality.is_some()
    }

    /// Whether its relation is that of another or implies it. To be part of a thing, or active in it, is to be
    /// located in it, and to have a function is to contribute to it.
    fn has_relation_of(&self, other: &Entry) -> bool {
        let are_affirmed = !other.event.negated && !self.event.negated;
        let ((aspect, gene, predicate, _), (other_aspect, other_gene, ..)) =
            (self.relation(), other.relation());
        self.relation() == other.relation()
            || are_affirmed
                && (aspect, gene) == (other_aspect, other_gene)
                && match &*other.event.event {
                    "is located in" => predicate != "colocalizes with",
                    weaker => weaker == "contributes to" && predicate == "has",
                }
    }

    /// All that it says but for its term and how sure it is.
    fn relation(&self) -> (Option<Aspect>, &Arg, &str, &[Arg]) {
        (self.event.aspect, &self.event.args[0], &self.event.event, &self.event.args[2..])
    }
}

struct Summary<'s> {
    events: &'s [Event],
    hierarchy: &'s Hierarchy,
    unsaid: &'s mut Vec<String>,
}

/// The entries that sum up the annotations at these `places`, in the order in which they are told.
pub fn summarise(
    events: &[Event],
    places: &[usize],
    hierarchy: &Hierarchy,
    unsaid: &mut Vec<String>,
) -> Vec<Entry> {
    let mut summary = Summary { events, hierarchy, unsaid };
    let entries = summary.entries(places);
    let entries = summary.without_implied(entries);
    let mut lists: Vec<Vec<Entry>> = Vec::new();
    for entry in entries {
        let is_alike = |list: &&mut Vec<Entry>| {
            let key = |own: &Entry| (own.event.negated, own.is_prediction());
            list[0].relation() == entry.relation() && key(&list[0]) == key(&entry)
        };
        match lists.iter_mut().find(is_alike) {
            Some(list) => list.push(entry),
            None => lists.push(vec![entry]),
        }
    }
    // What a gene has or is comes before the weaker "contributes to" and "colocalizes with".
    lists.order_by_key(|list| {
        let Event { aspect, negated, event: predicate, .. } = &list[0].event;
        (
            *aspect,
            *negated,
            list[0].is_prediction(),
            predicate != "has" && !predicate.starts_with("is "),
        )
    });
    let shortened = |list: Vec<Entry>| {
        let (denied, others): (Vec<_>, Vec<_>) = list.into_iter().partition(|own| own.is_denied);
        let others = if others.is_empty() { others } else { summary.shortened(others) };
        denied.into_iter().chain(others)
    };
    let entries = lists.into_iter().flat_map(shortened).collect();
    let mut entries = summary.without_implied(entries);
    for Entry { event, sources, .. } in &mut entries {
        event.references =
            distinct(sources.iter().flat_map(|&place| events[place].references.clone()).collect());
    }
    entries
}

/// For each entry, those with the same term or with one above or below it.
fn kin(entries: &[Entry], above: &[HashSet<TermId>]) -> Vec<BTreeSet<usize>> {
    let (mut by_term, mut by_label) =
        (HashMap::<_, Vec<usize>>::default(), HashMap::<_, Vec<usize>>::default());
    for (index, entry) in entries.iter().enumerate() {
        by_term.entry(entry.term).or_default().push(index);
        by_label.entry(entry.object().label()).or_default().push(index);
    }
    let mut kin = vec![BTreeSet::new(); entries.len()];
    for (index, entry) in entries.iter().enumerate() {
        let higher = above[index].iter().filter_map(|&term| by_term.get(&Some(term))).flatten();
        for &other in higher.chain(&by_label[entry.object().label()]) {
            kin[index].insert(other);
            kin[other].insert(index);
        }
    }
    kin
}

impl Summary<'_> {
    fn leave_out(&mut self, sources: &[usize], reason: &str) {
        for event in sources.iter().map(|&place| &self.events[place]) {
            let (not, term) = (if event.negated { "NOT " } else { "" }, &event.args[1]);
            let (predicate, label, id) = (&event.event, term.label(), term.filler.name());
            self.unsaid.push(event.with_id(&format!("{not}{predicate} {label} ({id}): {reason}")));
        }
    }

    /// One entry for each thing that can be said.
    fn entries(&mut self, places: &[usize]) -> Vec<Entry> {
        let events = self.events;
        let has_label =
            |place: usize| events[place].args.get(1).is_some_and(|term| term.words.label.is_some());
        let has_labels = places.iter().any(|&place| has_label(place));
        let (mut entries, mut known) = (Vec::<Entry>::new(), BTreeMap::new());
        for &place in places {
            let mut event = events[place].clone();
            self.unsaid.extend(event.unsaid.drain(..).map(|what| events[place].with_id(&what)));
            if !matches!(&event.args[..], [gene, term, ..] if gene.role == SUBJECT && term.role == OBJECT)
            {
                self.unsaid.push(event.with_id("an annotation with no gene or no term"));
                continue;
            }
            let reason = match event.args[1].label() {
                _ if has_labels && !has_label(place) => Some("the term has no label"),
                label if label.starts_with("obsolete ") => Some("the term is obsolete"),
                // Without its condition it would deny more than its source does.
                _ if has_labels && event.negated && !event.review.is_empty() => {
                    Some("it holds only under a condition")
                }
                _ => None,
            };
            if let Some(reason) = reason {
                self.leave_out(&[place], reason);
                continue;
            }
            // What holds in one cell or phase holds somewhere, but a denial needs its limits.
            for limit in
                event.args.extract_if(2.., |arg| !events[place].negated && arg.role != EFFECT)
            {
                self.unsaid.push(events[place].with_id(&format!(
                    "extension: {} {}",
                    limit.role,
                    limit.label()
                )));
            }
            let (gene, term, others) =
                (event.args[0].clone(), &event.args[1], event.args[2..].to_vec());
            // A term that was merged into another has the label of that.
            let key = (
                gene,
                event.event.clone(),
                term.label().to_owned(),
                others,
                event.negated,
                event.modality,
            );
            let (index, term) = (
                *known.entry(key).or_insert(entries.len()),
                self.hierarchy.find(term.filler.name(), term.label()),
            );
            match entries.get_mut(index) {
                Some(entry) => {
                    entry.sources.push(place);
                    entry.term = entry.term.or(term);
                }
                None => entries.push(Entry {
                    event,
                    term,
                    sources: vec![place],
                    is_disputed: false,
                    is_denied: false,
                }),
            }
        }
        entries
    }

    /// Leaves out what another entry implies or disproves. A prediction implies no finding.
    fn without_implied(&mut self, mut entries: Vec<Entry>) -> Vec<Entry> {
        let above: Vec<HashSet<TermId>> = (entries.iter())
            .map(|entry| {
                entry
                    .term
                    .into_iter()
                    .flat_map(|term| {
                        self.hierarchy.ancestors(term, entry.event.aspect != Some(Aspect::Function))
                    })
                    .collect()
            })
            .collect();
        let is_below = |low: usize, high: usize| {
            entries[high].term.is_some_and(|term| above[low].contains(&term))
        };
        let kin = kin(&entries, &above);
        let (mut reasons, mut disputed) = (vec![None; entries.len()], Vec::new());
        for (index, own) in entries.iter().enumerate() {
            for (at, other) in kin[index].iter().map(|&at| (at, &entries[at])) {
                if at == index || reasons[at].is_some() || !other.has_relation_of(own) {
                    continue;
                }
                let is_same = own.object().label() == other.object().label();
                let is_as_sure = own.is_prediction() || !other.is_prediction();
                let is_surer = own.is_prediction() && !other.is_prediction();
                let label = other.object().label();
                match (own.event.negated, other.event.negated) {
                    (false, false) if is_as_sure && (is_same || is_below(at, index)) => {
                        reasons[index] = Some(format!("implied by {label}"))
                    }
                    (true, true) if is_as_sure && is_same => {
                        reasons[index] = Some(format!("implied by NOT {label}"))
                    }
                    (false, true) if is_surer && (is_same || is_below(index, at)) => {
                        reasons[index] = Some(format!("predicted, but denied by NOT {label}"))
                    }
                    (true, false) if is_surer && (is_same || is_below(at, index)) => {
                        reasons[index] = Some(format!("predicted, but disproved by {label}"))
                    }
                    (true, false) if is_same || is_below(at, index) => disputed.push((index, at)),
                    _ => continue,
                }
                if reasons[index].is_some() {
                    break;
                }
            }
        }
        for (denial, other) in disputed.into_iter().filter(|&(_, other)| reasons[other].is_none()) {
            let reason = format!(
                "other annotations contradict the denial of {}",
                entries[denial].object().label()
            );
            entries[denial].event.review.push(reason);
            (entries[denial].is_disputed, entries[other].is_denied) = (true, true);
        }
        let mut kept = Vec::new();
        for (entry, reason) in entries.into_iter().zip(reasons) {
            match reason {
                Some(reason) => self.leave_out(&entry.sources, &reason),
                None => kept.push(entry),
            }
        }
        kept
    }

    /// Puts the most exact common ancestors in place of their terms until a list is short, and then
    /// keeps the terms with the most evidence. A denial holds of no ancestor, so none is cut.
    fn shortened(&mut self, list: Vec<Entry>) -> Vec<Entry> {
        let Some(aspect) =
            list[0].event.aspect.filter(|_| list.len() > MOST_TERMS && !list[0].event.negated)
        else {
            return list;
        };
        let hierarchy = self.hierarchy;
        let last_word = |label: &str| {
            label.split(", ").next().and_then(|own| own.rsplit(' ').next()).map(str::to_owned)
        };
        let mut covered: HashMap<TermId, Vec<usize>> = HashMap::default();
        for (index, entry) in list.iter().enumerate() {
            // The predicate of a function depends on its last word: "has ... activity".
            let fits = |&ancestor: &TermId| {
                let term = hierarchy.term(ancestor);
                hierarchy.kinds(ancestor) <= MOST_KINDS
                    && !term.parents.is_empty()
                    && (aspect != Aspect::Function
                        || last_word(&term.label) == last_word(entry.object().label()))
            };
            for ancestor in entry
                .term
                .into_iter()
                .flat_map(|term| hierarchy.ancestors(term, false))
                .filter(fits)
            {
                covered.entry(ancestor).or_default().push(index);
            }
        }
        let mut ancestors = Vec::from_iter(covered);
        ancestors.sort_unstable_by_key(|&(ancestor, _)| (hierarchy.kinds(ancestor), ancestor));
        // For each entry, the ancestor that stands for it.
        let (mut stand_ins, mut length) = (vec![None; list.len()], list.len());
        let mut sizes = HashMap::<TermId, usize>::default();
        for (ancestor, entries) in ancestors {
            let replaced: HashSet<_> =
                entries.iter().map(|&index| stand_ins[index].ok_or(index)).collect();
            // An ancestor takes over all the terms of another, or none.
            let is_whole =
                replaced.iter().map(|own| own.map_or(1, |other| sizes[&other])).sum::<usize>()
                    == entries.len();
            if length > MOST_TERMS && replaced.len() > 1 && is_whole {
                entries.iter().for_each(|&index| stand_ins[index] = Some(ancestor));
                length -= replaced.len() - 1;
                sizes.insert(ancestor, entries.len());
            }
        }
        let mut short: Vec<(Entry, bool)> = Vec::new();
        for (mut entry, stand_in) in list.into_iter().zip(stand_ins) {
            let Some(ancestor) = stand_in else {
                short.push((entry, false));
                continue;
            };
            match short.iter_mut().find(|(own, _)| own.term == stand_in) {
                Some((own, _)) => own.sources.extend(entry.sources),
                None => {
                    let term = hierarchy.term(ancestor);
                    entry.event.args[1] = annotated_term(aspect, &term.id, &term.label);
                    short.push((Entry { term: stand_in, ..entry }, true));
                }
            }
        }
        let evidence = |entry: &Entry| {
            entry
                .sources
                .iter()
                .map(|&place| self.events[place].references.len().max(1))
                .sum::<usize>()
        };
        short.order_by_key(|(entry, _)| std::cmp::Reverse(evidence(entry)));
        for (index, (entry, is_ancestor)) in short.iter().enumerate() {
            if index >= MOST_TERMS {
                self.leave_out(&entry.sources, "cut from a long list");
            } else if *is_ancestor {
                self.leave_out(&entry.sources, &format!("said as {}", entry.object().label()));
            }
        }
        short.into_iter().take(MOST_TERMS).map(|(entry, _)| entry).collect()
    }
}
