//! Makes a fact of an annotation, with the predicate that a curator would write.

use super::annotations::{Annotation, Claim};
use super::remarks;
use crate::event::{Arg, Aspect, Event, Modality, OBJECT, SUBJECT};
use crate::kb::formats::{cells, terms};
use crate::kb::names::Names;

/// The evidence codes of inference by a program, from sequence, or from descent.
const PREDICTIONS: [&str; 11] =
    ["IEA", "IBA", "IBD", "IKR", "IRD", "ISS", "ISO", "ISA", "ISM", "IGC", "RCA"];
/// The relations of an extension that a preposition says.
const PREPOSITIONS: [(&str, &str); 4] = [
    ("occurs_in", "in"),
    ("occurs_at", "at"),
    ("happens_during", "during"),
    ("exists_during", "during"),
];

pub fn event(annotation: &Annotation, names: &Names) -> Event {
    let Annotation { claim, symbol, number, evidence } = annotation;
    let label = names.get(&claim.term).map(|named| named.name);
    let symbol = Some(&**symbol).filter(|symbol| !symbol.is_empty());
    let gene = terms::labelled(SUBJECT, &claim.gene, symbol);
    let (predicate, term) =
        predicate(claim, terms::labelled(OBJECT, &claim.term, label.as_deref()));
    let mut event = terms::statement(predicate, [gene, term]);
    event.id = Some(format!("{}#{number}", claim.gene));
    (event.group, event.group_title) = (Some(claim.gene.to_string()), symbol.map(str::to_owned));
    (event.negated, event.aspect) = (claim.negated, Some(claim.aspect));
    match label {
        None => event.review.push(format!("{} has no label", claim.term)),
        Some(label) if label.starts_with("obsolete ") => {
            event.review.push(format!("{} is obsolete", claim.term));
        }
        Some(_) => {}
    }
    let mut codes: Vec<&str> = evidence.iter().map(|evidence| &*evidence.code).collect();
    codes.sort_unstable();
    codes.dedup();
    if codes.iter().all(|code| PREDICTIONS.contains(code)) {
        event.modality = Some(Modality::Possible);
    }
    event.unsaid.push(format!("evidence: {}", codes.join(", ")));
    cells::set_references(&mut event, evidence.iter().flat_map(|own| own.references.split('|')));
    add_limits(&mut event, claim, names);
    let effect = claim.relation.and_then(|[.., effect]| cells::given(effect));
    event.args.extend(effect.map(|effect| terms::name("with", effect)));
    event
}

/// A term as the object of an annotation, with the article that it takes.
pub fn annotated_term(aspect: Aspect, id: &str, label: &str) -> Arg {
    with_article(aspect, terms::labelled(OBJECT, id, Some(label)))
}

fn with_article(aspect: Aspect, mut term: Arg) -> Arg {
    if let Some(prose) = remarks::as_prose(term.label()) {
        term.words.called = Some(prose);
    }
    match aspect {
        Aspect::Function => term,
        Aspect::Process => terms::process(term),
        Aspect::Component => terms::place(term),
    }
}

/// The predicate, and the term with the article that it then takes.
fn predicate(claim: &Claim, term: Arg) -> (&'static str, Arg) {
    let label = term.label().to_owned();
    let head = label.split(", ").next().unwrap_or(&label);
    let predicate = match (claim.relation, claim.aspect) {
        (None | Some(["enables", ..]), Aspect::Function) => match head {
            _ if head.ends_with(" activity") => "has",
            _ if head.ends_with("binding") => "is capable of",
            _ if head.contains("structural constituent") => {
                return ("acts as", terms::with_determiner(term, terms::article(head)));
            }
            _ => "enables",
        },
        (Some([_, words, _]), _) => words,
        (None, Aspect::Process) => "is involved in",
        (None, Aspect::Component) if head.ends_with(" complex") => "is part of",
        (None, Aspect::Component) => "is located in",
    };
    match claim.aspect {
        // "The integral component of membrane" is no place, but what the gene product is.
        Aspect::Component if head.contains(" component of ") && predicate == "is located in" => {
            ("occurs as", terms::with_determiner(term, terms::article(head)))
        }
        aspect => (predicate, with_article(aspect, term)),
    }
}

/// Says or lists what narrows a claim: its extension, the form of its gene, and a second organism.
fn add_limits(event: &mut Event, claim: &Claim, names: &Names) {
    let mut unsaid = Vec::new();
    // Pipes part alternatives, which would each need a sentence. Commas part what holds together.
    if claim.extension.contains('|') {
        unsaid.push(format!("extension: {}", claim.extension));
    } else {
        for part in claim.extension.split(',').filter_map(cells::given) {
            match phrase(part, claim, names) {
                Some(arg) if event.args.iter().all(|own| own.role != arg.role) => {
                    event.args.push(arg)
                }
                _ => unsaid.push(format!("extension: {part}")),
            }
        }
    }
    if !claim.form.is_empty() && claim.form != claim.gene {
        unsaid.push(format!("gene product form: {}", claim.form));
    }
    if !claim.other_taxon.is_empty() {
        unsaid.push(format!("interacting organism: {}", claim.other_taxon));
    }
    // What holds in one place holds somewhere, but what fails in one place need not fail everywhere.
    if claim.negated && !unsaid.is_empty() {
        event.review.push("the negation holds only under a condition that is left out".into());
    }
    event.unsaid.extend(unsaid);
}

/// One `relation(id)` of an extension as a phrase, if it has a preposition and a label.
fn phrase(extension: &str, claim: &Claim, names: &Names) -> Option<Arg> {
    let (relation, id) = extension.strip_suffix(')')?.split_once('(')?;
    let preposition = match relation {
        "part_of" if claim.aspect == Aspect::Component => "in",
        _ => PREPOSITIONS.iter().find(|(own, _)| *own == relation)?.1,
    };
    let arg = terms::labelled(preposition, id, Some(&names.get(id)?.name));
    Some(if preposition == "during" { terms::process(arg) } else { terms::place(arg) })
}
