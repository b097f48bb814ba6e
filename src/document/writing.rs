//! Makes the tree of each planned sentence, has it written, and adds what goes with it.

use foldhash::{HashMap, HashSet};
use framewright_core::stop::Stop;

use super::animacy::Animacy;
use super::content::Content;
use super::description::Sentence;
use super::drafting::Record;
use super::plan::{Claims, Core, SentencePlan};
use super::reference::{it, refer, with_reflexives};
use super::referents::Referents;
use super::statement::Claim;
use crate::english::nouns;
use crate::english::phrases::Agreement;
use crate::event::EventGraph;
use crate::generate::Link;
use crate::generate::tree::{Mention, distinct, is_bare_name};
use crate::syntax::{
    self, Attachment, Clause, Connector, Coordination, Determiner, Modifier, NounPhrase, Phrase,
    Tag,
};

const AS_PART_OF: &str = "as part of";

pub struct Writer<'w> {
    pub graph: &'w EventGraph,
    pub content: &'w Content<'w>,
    pub records: &'w [Record],
}

/// A sentence's text with the byte at which a citation goes, its links and its items.
struct Written {
    text: String,
    end: usize,
    links: Vec<Link>,
    /// The place of its plan.
    plan: usize,
    items: Vec<usize>,
    paragraph: usize,
}

impl Writer<'_> {
    /// No sentence comes twice. One that would is said with a name for its pronoun, or else only adds its
    /// events to the first.
    pub fn write(
        &self,
        plans: Vec<SentencePlan>,
        referents: &mut Referents,
        stop: &Stop,
    ) -> Vec<Sentence> {
        let (mut all, mut known) = (Vec::<Written>::new(), HashMap::default());
        for (index, plan) in stop.cut_short(&plans).enumerate() {
            let last = index
                .checked_sub(1)
                .map(|last| &plans[last])
                .filter(|last| last.paragraph == plan.paragraph);
            // A pronoun needs its antecedent, which a sentence that was left out cannot give.
            let follows = all.last().is_some_and(|written| written.plan + 1 == index);
            let mut written = self.sentence(index, plan, last.filter(|_| follows), referents);
            if known.contains_key(&written.text) {
                written = self.sentence(index, plan, None, referents);
            }
            let index = *known.entry(written.text.clone()).or_insert(all.len());
            match all.get_mut(index) {
                Some(first) => {
                    first.items.extend(written.items);
                    if matches!(plan.core, Core::Pinned(_)) {
                        written.links.retain(|link| !first.links.contains(link));
                        first.links.extend(written.links);
                    }
                }
                None => all.push(written),
            }
        }
        all.into_iter().map(|written| self.finish(written)).collect()
    }

    /// `last` is the sentence before it, if it may refer to that.
    fn sentence(
        &self,
        index: usize,
        plan: &SentencePlan,
        last: Option<&SentencePlan>,
        referents: &mut Referents,
    ) -> Written {
        let (items, paragraph) = (plan.items(), plan.paragraph);
        let mut clause = match &plan.core {
            Core::Claims(claims) => main_clause(claims, plan, last.is_some(), referents),
            Core::Whole(clause, _) => Clause::clone(clause),
            Core::Pinned(item) => {
                let pinned = self.content.items[*item].pinned.iter();
                let (text, links): (String, Vec<_>) =
                    pinned.map(|own| (&*own.text, own.links.clone())).unzip();
                return Written {
                    end: text.len(),
                    text,
                    links: links.concat(),
                    plan: index,
                    items,
                    paragraph,
                };
            }
        };
        let has_place = !plan.fronted.places.is_empty();
        let last_subject = last.and_then(SentencePlan::claims).map(|own| &own.subject);
        let process = plan.fronted.process.clone().map(|own| framing(own, has_place, last_subject));
        clause.fronted.splice(0..0, plan.fronted.places.iter().cloned().chain(process));
        refer(&mut clause, referents);
        let written = syntax::realise(&clause);
        let (mut links, mut seen) = (Vec::new(), HashSet::default());
        for &item in &items {
            let own = links_of(&self.records[item].mentions, &written, &mut HashMap::default());
            links.extend(
                own.into_iter().filter(|link| {
                    seen.insert((link.role.clone(), link.entity.clone(), link.span))
                }),
            );
        }
        Written { text: written.text, end: written.end, links, plan: index, items, paragraph }
    }

    fn finish(&self, Written { text, end, links, items, paragraph, .. }: Written) -> Sentence {
        let mut seen = HashSet::default();
        let sources = items.iter().flat_map(|&item| &self.content.items[item].sources);
        let places: Vec<usize> = sources.copied().filter(|&place| seen.insert(place)).collect();
        let records = || items.iter().map(|&item| &self.records[item]);
        let references = distinct(records().flat_map(|own| own.notes.references.clone()).collect());
        Sentence {
            text,
            events: distinct(
                places.iter().filter_map(|&place| self.graph.events()[place].id.clone()).collect(),
            ),
            places,
            links,
            references,
            review: distinct(records().flat_map(|own| own.notes.review.clone()).collect()),
            paragraph,
            pinned: items.iter().any(|&item| self.content.items[item].pinned.is_some()),
            end,
            citation: None,
        }
    }
}

/// "In the urea cycle", but "as part of protein maturation". A process that was the last subject is "this cycle".
fn framing(
    mut process: Phrase<'static>,
    has_place: bool,
    last_subject: Option<&Phrase>,
) -> Modifier<'static> {
    let Phrase::Noun(own) = &mut process else { return Modifier::after(AS_PART_OF, process) };
    let head = own.noun.singular[nouns::head(&own.noun.singular)].to_owned();
    let is_frame = nouns::is_vague(&head);
    if is_frame
        && matches!(last_subject, Some(Phrase::Noun(last)) if last.noun == own.noun && last.dependents == own.dependents)
    {
        *own =
            NounPhrase { tag: own.tag, ..NounPhrase::new(Determiner::Word("this".into()), head) };
    }
    Modifier::after(if is_frame && !has_place { "in" } else { AS_PART_OF }, process)
}

/// The links of the participants that a sentence mentions. A function that is called by its enabler has
/// the span of that. `used` counts the mentions of each referent that have a link.
fn links_of(
    mentions: &[Mention],
    sentence: &syntax::Sentence,
    used: &mut HashMap<Tag, usize>,
) -> Vec<Link> {
    let link = |mention: &Mention| {
        let links = links_of(&mention.inside, sentence, used);
        let before = used.entry(mention.tag).or_default();
        let own = sentence.spans(mention.tag).take(*before + 1).last();
        *before += 1;
        let span = own.or(links.first().map(|link| link.span))?;
        let links = links
            .into_iter()
            .filter(|link| span[0] <= link.span[0] && link.span[1] <= span[1])
            .collect();
        Some(Link {
            role: mention.role.clone(),
            entity: mention.entity.clone(),
            slot: mention.slot,
            span,
            links,
        })
    };
    mentions.iter().filter_map(link).collect()
}

/// "A binds B and activates C, and its mass is M", with any relative clause at its end.
fn main_clause(
    claims: &Claims,
    plan: &SentencePlan,
    may_be_pronoun: bool,
    referents: &Referents,
) -> Clause<'static> {
    let (subject, mut main) = (&claims.subject, claims.main.clone());
    for claim in &mut main {
        with_reflexives(&mut claim.said.predicate.dependents, subject, referents);
    }
    if claims.relative.is_empty() {
        with_repeated_object(&mut main, referents);
    }
    if let Some(last) = main.last_mut().map(|last| &mut last.said.predicate.dependents) {
        if let Some(object) = last
            .last_mut()
            .and_then(|own| own.modifier.phrase_mut())
            .filter(|_| !claims.relative.is_empty())
        {
            let said = claims.relative.clone();
            let relative = match claims.relative_subject.clone() {
                Some(subject) => {
                    Clause { connector: Some(Connector::Where), ..with_verbs(Some(subject), said) }
                }
                None => relative_clause(object, said, referents),
            };
            *object = with_relative(object, relative);
        }
        if let Some(process) = plan.setting.process.clone().filter(|_| plan.ends_with_process) {
            let is_set_off = last.iter().any(|own| own.attachment != Attachment::Integrated);
            last.push(Modifier::after(AS_PART_OF, process).attached(if is_set_off {
                Attachment::Supplementary
            } else {
                Attachment::Integrated
            }));
        }
    }
    let is_pronoun = may_be_pronoun && claims.may_be_pronoun;
    let (attributes, verbs): (Vec<Claim>, Vec<Claim>) =
        main.into_iter().partition(|claim| claim.said.attribute.is_some());
    let mut clauses = Vec::new();
    if !verbs.is_empty() {
        let said = match &claims.aside {
            Some(aside) => {
                with_relative(subject, relative_clause(subject, vec![aside.clone()], referents))
            }
            None if is_pronoun => it(subject.tag()),
            None => subject.clone(),
        };
        clauses.push(with_verbs(Some(said), verbs));
    }
    for Claim { said, .. } in attributes {
        let mut noun = said.attribute.unwrap_or_default();
        match referents.animacy(subject) {
            Animacy::Thing
                if is_pronoun
                    || !clauses.is_empty()
                        && syntax::agreement(subject) == Agreement::ThirdSingular =>
            {
                noun.determiner = Determiner::Possessive(subject.tag());
            }
            _ if !clauses.is_empty() => {}
            Animacy::Person if is_bare_name(subject) => {
                (noun.determiner, noun.premodifier) =
                    (Determiner::Genitive, Some(Box::new(subject.clone())));
            }
            _ => noun = noun.with(Modifier::after("of", subject.clone())),
        }
        clauses
            .push(Clause { connector: Some(Connector::And), ..Clause::new(noun, said.predicate) });
    }
    let joined = clauses
        .into_iter()
        .rev()
        .reduce(|sequel, own| Clause { sequel: Some(Box::new(sequel)), ..own });
    joined.unwrap_or_default()
}

/// "Binds B and has an effect on it". The subject would be "itself", so the pronoun has one reading.
fn with_repeated_object(claims: &mut [Claim], referents: &Referents) {
    let [first, second] = claims else { return };
    if let ([one], [other]) =
        (&first.said.predicate.dependents[..], &mut second.said.predicate.dependents[..])
        && second.said.attribute.is_none()
        && let Some(object @ Phrase::Noun(_)) =
            other.modifier.phrase_mut().filter(|object| one.modifier.phrase() == Some(object))
        && syntax::agreement(object) == Agreement::ThirdSingular
        && referents.animacy(object) == Animacy::Thing
    {
        *object = it(object.tag());
    }
}

fn with_verbs(subject: Option<Phrase<'static>>, claims: Vec<Claim>) -> Clause<'static> {
    let predicates = claims.into_iter().map(|claim| claim.said.predicate).collect();
    let mut clause = Clause { subject, predicates, ..Clause::default() };
    clause.set_last_verb_apart();
    // Like a list of nouns, a list of plain verb phrases has no comma before its "and".
    if !clause.predicates.iter().any(|own| own.has_parts() || own.connective.is_some()) {
        clause.predicates.iter_mut().for_each(|own| own.stands_apart = false);
    }
    clause
}

fn with_relative(antecedent: &Phrase<'static>, relative: Clause<'static>) -> Phrase<'static> {
    let dependents =
        vec![Modifier::Relative(Box::new(relative)).attached(Attachment::Supplementary)];
    Coordination { dependents, ..Coordination::of([antecedent.clone()]) }.into()
}

/// "Which binds C", "who was born in D", "whose capital is E".
fn relative_clause(
    antecedent: &Phrase<'static>,
    mut claims: Vec<Claim>,
    referents: &Referents,
) -> Clause<'static> {
    for claim in &mut claims {
        with_reflexives(&mut claim.said.predicate.dependents, antecedent, referents);
    }
    let (subject, connector) = match claims[0].said.attribute.take() {
        Some(noun) => (
            Some(NounPhrase { determiner: Determiner::None, ..noun }.into()),
            Some(Connector::Whose),
        ),
        None => {
            (None, (referents.animacy(antecedent) == Animacy::Person).then_some(Connector::Who))
        }
    };
    Clause { connector, ..with_verbs(subject, claims) }
}
