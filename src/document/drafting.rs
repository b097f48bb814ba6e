//! Makes a passage of each item, from the parts of the generator's tree.

use foldhash::HashMap;
use framewright_core::sort::SharedSort;
use framewright_core::stop::Stop;

use super::aggregate;
use super::brevity::{
    as_measure, with_owner_as_topic, with_participles, without_catalysis, without_repeated_head,
};
use super::content::{Content, acts, class_of, is_causal, is_change, is_stated};
use super::loops::closing;
use super::outline::{Outline, ends, is_whole};
use super::predicates::{as_annotation, effect_of, happening, relating};
use super::referents::Referents;
use super::statement::{Claim, Effect, Passage, Predication, Setting, Statement};
use crate::english::phrases::Sort;

use crate::error::Error;
use crate::event::roles::{self, Class};
use crate::event::{Arg, Edge, Event, Filler, Relation, Sign};
use crate::generate::tree::{Body, Mention, Notes, Parts, Request, Subject};
use crate::generate::{Generator, is_faculty};
use crate::syntax::{Attachment, Clause, Modifier, Phrase, Tense, VerbPhrase};

/// What goes with the sentences of one item.
#[derive(Default)]
pub struct Record {
    pub mentions: Vec<Mention>,
    pub notes: Notes,
}

pub struct Drafted {
    /// As the outline has them.
    pub blocks: Vec<Vec<Passage>>,
    /// By item.
    pub records: Vec<Record>,
}

struct Drafter<'d> {
    content: &'d Content<'d>,
    outline: &'d Outline,
    /// By item and argument, the edge that it states.
    stated: HashMap<(usize, usize), Edge>,
    /// By item, the one that is told just before it, if an edge of sequence leads from that alone to it alone.
    previous: HashMap<usize, usize>,
    /// How many items have each place.
    places: HashMap<&'d str, usize>,
}

pub fn draft(
    content: &Content,
    outline: &Outline,
    generator: &Generator,
    referents: &mut Referents,
    stop: &Stop,
) -> Result<Drafted, Error> {
    let drafter = Drafter::new(content, outline);
    let mut records: Vec<Record> = content.items.iter().map(|_| Record::default()).collect();
    let mut blocks = Vec::new();
    for block in &outline.blocks {
        let mut passages = Vec::new();
        for &item in block {
            stop.check()?;
            let (event, record) = (content.event(item), &mut records[item]);
            if let Some(pinned) = &content.items[item].pinned {
                record.notes.references.clone_from(&pinned.references);
                record.notes.unsaid.clone_from(&pinned.unsaid);
                passages.push(Passage::Pinned(item));
                continue;
            }
            let enablers = || event.args.iter().filter(|arg| roles::is_enabler(arg));
            let request = Request {
                tag_of: &|arg| referents.tag(arg),
                setting: &drafter.setting_of(event),
                implied: &drafter.implied(item),
                may_introduce: enablers()
                    .all(|arg| referents.get(referents.tag(arg)).functions.len() <= 1),
            };
            let mut parts = generator.draft(event, &request)?;
            (record.mentions, record.notes) =
                (std::mem::take(&mut parts.mentions), std::mem::take(&mut parts.notes));
            for (tag, kind) in std::mem::take(&mut parts.kinds) {
                let lost = referents.add_kind(tag, kind);
                record
                    .notes
                    .unsaid
                    .extend((!lost.is_empty()).then(|| format!("name: {}", lost.join(" "))));
            }
            passages.push(drafter.passage(item, parts, referents, block.len() > 1));
        }
        blocks.push(passages);
    }
    Ok(Drafted { blocks, records })
}

/// Whether an argument is where its event happens. A site such as "S15" is no place.
fn is_place(arg: &Arg, event: &Event) -> bool {
    let is_place = if event.is_fact() {
        ["in", "at"].contains(&&*arg.role)
            && arg.words.called.as_deref() == Some(&format!("the {}", arg.label()))
    } else {
        class_of(arg, event) == Some(Class::Place)
    };
    is_place
        && arg.filler.entity().is_some()
        && (event.is_labelled() || Sort::of(arg.label()) == Sort::Term)
}

fn is_function(event: &Event) -> bool {
    event.is_labelled() && (event.args.iter().any(roles::is_enabler) || is_faculty(event.label()))
}

impl<'d> Drafter<'d> {
    fn new(content: &'d Content<'d>, outline: &'d Outline) -> Drafter<'d> {
        let is_sequence =
            |edge: &&Edge| matches!(edge.relation, Relation::ProvidesInputFor | Relation::Precedes);
        let told: Vec<usize> = outline.blocks.concat();
        let mut sources: HashMap<usize, Vec<usize>> = HashMap::default();
        for edge in content
            .edges
            .iter()
            .filter(is_sequence)
            .filter(|edge| !outline.closing.contains_key(&(edge.from, edge.to)))
        {
            sources.entry(edge.to).or_default().push(edge.from);
        }
        let is_next = |pair: &&[usize]| {
            let is_plain = |&item: &usize| {
                is_stated(content.event(item)) && content.items[item].pinned.is_none()
            };
            sources.get(&pair[1]).is_some_and(|all| all.iter().all(|&from| from == pair[0]))
                && content
                    .edges_from(pair[0])
                    .iter()
                    .filter(is_sequence)
                    .all(|edge| edge.to == pair[1])
                && pair.iter().all(is_plain)
        };
        let mut places = HashMap::default();
        for event in content.items.iter().map(|item| &*item.event) {
            for arg in event.args.iter().filter(|arg| is_place(arg, event)) {
                *places.entry(arg.filler.name()).or_default() += 1;
            }
        }
        Drafter {
            content,
            outline,
            stated: content
                .edges
                .iter()
                .filter_map(|&edge| Some((edge.stated_by?, edge)))
                .collect(),
            previous: told.windows(2).filter(is_next).map(|pair| (pair[1], pair[0])).collect(),
            places,
        }
    }

    /// The arguments that a sentence may share with others. Those of a denial or a guess limit it, and stay.
    fn setting_of(&self, event: &Event) -> Vec<usize> {
        let is_setting = |arg: &Arg| match is_place(arg, event) {
            true => is_function(event) || event.is_fact() || self.places[arg.filler.name()] > 1,
            false => is_whole(arg) && event.group.is_some(),
        };
        (0..event.args.len())
            .filter(|&arg| is_stated(event) && is_setting(&event.args[arg]))
            .collect()
    }

    /// The inputs of an item that it directly regulates. To activate a thing is to act on it.
    fn implied(&self, item: usize) -> Vec<usize> {
        let args = &self.content.event(item).args;
        let regulated = args.iter().filter_map(|arg| match &arg.filler {
            Filler::Event(target) if roles::shipped_for(arg)?.note("brief").is_some() => {
                Some(&target.args)
            }
            _ => None,
        });
        let regulated: Vec<&Filler> = regulated
            .flatten()
            .filter(|arg| roles::is_enabler(arg))
            .map(|arg| &arg.filler)
            .collect();
        (0..args.len()).filter(|&arg| regulated.contains(&&args[arg].filler)).collect()
    }

    fn passage(
        &self,
        item: usize,
        parts: Parts,
        referents: &Referents,
        has_company: bool,
    ) -> Passage {
        let event = self.content.event(item);
        let Parts { body, tense, places, wholes, relations, reference, .. } = parts;
        let mut setting = Setting {
            places,
            process: wholes
                .filter(|_| !event.args.iter().filter(|arg| is_whole(arg)).all(is_any_process)),
        };
        if self.content.items[item].is_disputed {
            setting.places.push(Modifier::Fixed("according to other evidence".into()));
        }
        let claim = |mut predicate: VerbPhrase<'static>, attribute| {
            predicate.tense = Some(tense);
            if event.aspect.is_some() {
                as_annotation(&mut predicate);
            }
            let (effect, is_joint) =
                (effect_of(&predicate), is_change(event) || has_repeated_role(event));
            Claim {
                said: Predication { predicate, attribute },
                items: vec![item],
                is_joint,
                effect,
                aspect: event.aspect,
            }
        };
        let shortened = |own| {
            let own = without_catalysis(own);
            if event.is_fact() && is_change(event) { with_participles(own) } else { own }
        };
        let topic = event
            .args
            .iter()
            .find(|arg| acts(arg, event))
            .filter(|_| self.content.items.len() > 1 && event.args.len() == 2);
        let (subject, role, mut claims, whole) =
            match with_owner_as_topic(body, topic.map(|arg| referents.tag(arg))) {
                Body::Verbs { subject, role, predicates } => (
                    Some(subject),
                    role,
                    predicates.into_iter().map(|own| claim(shortened(own), None)).collect(),
                    None,
                ),
                Body::Attribute { owner, noun, predicate } => {
                    let predicate = without_repeated_head(&noun, predicate);
                    let measure = as_measure(event, &noun, &predicate).filter(|_| has_company);
                    (
                        Some(owner),
                        Subject::Other,
                        vec![
                            measure.map_or_else(
                                || claim(predicate, Some(noun)),
                                |own| claim(own, None),
                            ),
                        ],
                        None,
                    )
                }
                Body::Whole(clause) => (None, Subject::Other, Vec::new(), Some(clause)),
            };
        let (mut incoming, mut outgoing, mut sequel) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_closed = false;
        for relation in relations {
            let (arg, edge) = (&event.args[relation.arg], self.stated.get(&(item, relation.arg)));
            if edge.is_some_and(|edge| edge.from == item && self.is_evident(edge)) {
                continue;
            }
            let kind = roles::shipped_for(arg).and_then(|role| role.edge);
            let effect =
                match kind.filter(|&(relation, is_reversed)| is_causal(relation) && !is_reversed) {
                    Some((
                        Relation::Regulates(Sign::Negative)
                        | Relation::UpstreamOf(Sign::Negative)
                        | Relation::RemovesInputFor,
                        _,
                    )) => Effect::Lowers,
                    Some(_) => Effect::Drives,
                    None => Effect::None,
                };
            let is_felt = is_function(event)
                && kind.map_or(relation.words.starts_with("be "), |(own, _)| is_causal(own));
            let mut predicate = relating(relation, arg, edge.is_some(), referents);
            if let Some(&is_flow) = edge
                .filter(|edge| edge.from == item)
                .and_then(|edge| self.outline.closing.get(&(item, edge.to)))
            {
                predicate.dependents.push(closing(is_flow));
                is_closed = true;
            }
            let own = Claim { effect, is_joint: false, ..claim(predicate, None) };
            match role {
                Subject::Itself => outgoing.push(own),
                Subject::Actor if effect != Effect::None => outgoing.push(own),
                Subject::Actor if is_felt => incoming.push(own),
                _ => sequel.push(own),
            }
        }
        let mut outgoing = aggregate::lists(outgoing);
        // What closes a cycle ends the sentence.
        outgoing.order_by_key(|own| {
            own.said.predicate.dependents.iter().any(|own| own.attachment != Attachment::Integrated)
        });
        if role == Subject::Actor {
            aggregate::join_effect(&mut claims, &mut outgoing);
        }
        claims = [aggregate::lists(incoming), claims, outgoing].concat();
        if claims.is_empty() && whole.is_none() {
            claims.push(claim(happening(role, std::mem::take(&mut setting)), None));
        }
        let closes = self
            .content
            .edges_from(item)
            .iter()
            .find_map(|edge| self.outline.closing.get(&(item, edge.to)));
        if let Some((last, &is_flow)) = claims.last_mut().zip(closes).filter(|_| !is_closed) {
            last.said.predicate.dependents.push(closing(is_flow));
        }
        match subject {
            Some(subject) if sequel.is_empty() => Passage::Statement(Statement {
                subject,
                setting,
                claims,
                follows: self.follows(item),
                is_repeat: false,
            }),
            subject => {
                let mut clause = whole.unwrap_or_else(|| clause_of(subject, claims, tense));
                if !sequel.is_empty() {
                    let mut last = &mut clause.sequel;
                    while let Some(next) = last {
                        last = &mut next.sequel;
                    }
                    *last = Some(Box::new(clause_of(
                        Some(reference.into()),
                        aggregate::lists(sequel),
                        tense,
                    )));
                }
                Passage::Whole { clause, setting, item }
            }
        }
    }

    /// The item that one comes next after, unless a claim says so.
    fn follows(&self, item: usize) -> Option<usize> {
        let previous = *self.previous.get(&item)?;
        let is_said =
            |edge: &Edge| edge.to == item && edge.stated_by.is_some() && !self.is_evident(edge);
        (!self.content.edges_from(previous).iter().any(is_said)).then_some(previous)
    }

    /// Whether the next sentence shows an edge by itself, since it starts from what this one makes.
    fn is_evident(&self, edge: &Edge) -> bool {
        let (one, other) = (self.content.event(edge.from), self.content.event(edge.to));
        edge.relation == Relation::ProvidesInputFor
            && self.previous.get(&edge.to) == Some(&edge.from)
            && is_change(one)
            && is_change(other)
            && ends(one).1.iter().any(|made| ends(other).0.contains(made))
    }
}

/// Whether a whole is only known to be a process, as the whole of any function is.
fn is_any_process(arg: &Arg) -> bool {
    let has_title = |whole: &Event| whole.words.as_ref().is_some_and(|words| words.title.is_some());
    matches!(&arg.filler, Filler::Event(whole) if whole.label() == "biological process" && !has_title(whole))
}

fn clause_of(
    subject: Option<Phrase<'static>>,
    claims: Vec<Claim>,
    tense: Tense,
) -> Clause<'static> {
    let predicates = claims.into_iter().map(|claim| claim.said.predicate).collect();
    let mut clause = Clause { subject, predicates, tense, ..Clause::default() };
    clause.set_last_verb_apart();
    clause
}

/// Whether several participants share a role, and so may take part together.
fn has_repeated_role(event: &Event) -> bool {
    let is_participant =
        |arg: &Arg| roles::shipped_for(arg).is_none_or(|role| role.clause.is_none());
    event.roles().iter().any(|(_, args)| args.len() > 1 && is_participant(&event.args[args[0]]))
}
