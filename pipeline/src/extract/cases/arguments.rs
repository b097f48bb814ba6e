//! A verb's attributes, with those that it shares with another word: through the passive,
//! coordination, control, a participle or a relative clause.

use framewright_core::Slot;
use framewright_core::case::{Attribute, Kind};

use super::phrases::{self, Phrase, nested_kind};
use super::pronouns;
use crate::extract::clause::{is_bare_passive, is_relative_pronoun};
use crate::extract::labels::{Label, is_noun, is_verb};
use crate::extract::tree::Tree;

/// How many clauses up a subject is looked for.
const MAX_CLIMB: usize = 6;
/// A long chain of phrases is mostly a parser's error.
const MAX_ATTRIBUTES: usize = 8;
/// In "uses A to cut B" it is not the object that cuts.
const SUBJECT_CONTROL: [&str; 9] =
    ["do", "have", "make", "need", "promise", "spend", "take", "use", "vow"];
/// The verbs whose passive may keep its object.
const GIVING: [&str; 10] =
    ["administer", "assign", "award", "feed", "give", "grant", "offer", "pay", "send", "teach"];
/// In "the way we work" the noun is no object.
const ADVERBIAL_NOUNS: [&str; 8] =
    ["day", "moment", "place", "reason", "time", "way", "week", "year"];

/// One attribute, with the word that heads its value.
#[derive(Clone, Copy)]
pub struct Argument {
    pub attribute: Attribute,
    pub head: usize,
    /// The form of a value that is a clause.
    pub nested: Option<Kind>,
}

/// The arguments of one verb, in the order of its template.
#[derive(Default)]
pub struct Arguments {
    pub all: Vec<Argument>,
    pub is_passive: bool,
    phrases: Vec<(Phrase, usize)>,
}

/// Whether a word is a verb that heads a clause: no auxiliary, adjective ("activated kinase") or
/// preposition ("including").
pub fn heads_clause(tree: Tree, word: usize) -> bool {
    use Slot::{Amod, Auxpass, Compound};
    is_verb(&tree.words[word])
        && !matches!(
            tree.label(word),
            Label::Slot(Amod | Auxpass | Compound)
                | Label::Auxiliary
                | Label::Preposition
                | Label::Case
                | Label::Fixed
        )
}

impl Arguments {
    pub fn read(&mut self, tree: Tree, verb: usize) {
        self.all.clear();
        self.phrases.clear();
        self.phrases.extend(tree.children(verb).filter_map(|child| phrases::of_child(tree, child)));
        self.is_passive = is_passive(tree, verb);
        if self.find(Phrase::Subject).is_none() {
            self.phrases
                .extend(shared_subject(tree, verb, MAX_CLIMB).map(|s| (Phrase::Subject, s)));
        }
        self.fill_gap(tree, verb);

        let (subject, object) = (self.find(Phrase::Subject), self.find(Phrase::Object));
        let receiver = self.find(Phrase::IndirectObject);
        // The subject of "she was given a book" is its indirect object.
        let (actor, object, receiver) = match (self.is_passive, object) {
            (true, Some(_)) if has_lemma(tree, verb, &GIVING) => (None, object, subject),
            (true, _) => (None, subject, None),
            (false, Some(_)) => (subject, object, receiver),
            (false, None) => (subject, receiver, None),
        };
        let first =
            [(Attribute::ACTOR, actor), (Attribute::OBJECT, object), (Attribute::TO, receiver)];
        for (attribute, head) in first {
            head.into_iter().for_each(|head| self.add(tree, verb, attribute, head));
        }
        for index in 0..self.phrases.len() {
            let (phrase, head) = self.phrases[index];
            let is_agent = self.is_passive && nested_kind(tree, head).is_none();
            let attribute = match phrase {
                Phrase::Agent => Attribute::ACTOR,
                Phrase::Prepositional(Attribute::BY) if is_agent => Attribute::ACTOR,
                Phrase::Prepositional(attribute) => attribute,
                Phrase::Complement if object.is_none() => Attribute::OBJECT,
                Phrase::Complement => match nested_kind(tree, head) {
                    Some(Kind::Infinitive | Kind::BareInfinitive) => Attribute::TO,
                    Some(Kind::Clause) => Attribute::THAT,
                    _ => continue,
                },
                _ => continue,
            };
            self.add(tree, verb, attribute, head);
        }
        let is_passive = self.is_passive;
        self.all.sort_by_key(|argument| match argument.attribute {
            Attribute::ACTOR if !is_passive => 0,
            Attribute::OBJECT => 1,
            _ => 2,
        });
    }

    fn find(&self, wanted: Phrase) -> Option<usize> {
        self.phrases.iter().find(|(phrase, _)| *phrase == wanted).map(|&(_, head)| head)
    }

    /// Of two phrases with one preposition, the first counts.
    fn add(&mut self, tree: Tree, verb: usize, attribute: Attribute, head: usize) {
        if self.all.len() < MAX_ATTRIBUTES && self.all.iter().all(|own| own.attribute != attribute)
        {
            let head =
                antecedent(tree, head).or_else(|| pronouns::antecedent(tree, head)).unwrap_or(head);
            // In UD the noun of "is a gene that binds" heads a clause, but not for "binds".
            let word = &tree.words[head];
            let is_clause = !is_noun(word) || word.parent() == Some(verb);
            let nested = nested_kind(tree, head).filter(|_| is_clause);
            self.all.push(Argument { attribute, head, nested });
        }
    }

    /// Adds an object, or the noun of a stranded preposition, that stands outside the clause.
    fn fill_gap(&mut self, tree: Tree, verb: usize) {
        let lacks_object = !self.is_passive
            && [Phrase::Object, Phrase::Complement].iter().all(|&own| self.find(own).is_none());
        let noun = gap_noun(tree, verb);
        let stranded = self.phrases.iter_mut().find_map(|place| match place.0 {
            Phrase::Stranded(attribute) => Some((place, attribute)),
            _ => None,
        });
        match (noun, stranded) {
            (Some(noun), Some((place, attribute))) => {
                *place = (Phrase::Prepositional(attribute), noun)
            }
            _ if !lacks_object => {}
            (Some(noun), None) => self.phrases.push((Phrase::Object, noun)),
            (None, _) => self.phrases.extend(shared_object(tree, verb)),
        }
    }
}

fn is_passive(tree: Tree, verb: usize) -> bool {
    let has = |slot| tree.child(verb, Label::Slot(slot)).is_some();
    has(Slot::Auxpass)
        || has(Slot::Nsubjpass)
        || !has(Slot::Nsubj) && !has(Slot::Dobj) && is_bare_passive(tree, verb)
}

fn has_lemma(tree: Tree, word: usize, lemmas: &[&str]) -> bool {
    let lemma = tree.words[word].lemma_or_form();
    lemmas.iter().any(|own| lemma.eq_ignore_ascii_case(own.as_bytes()))
}

fn own(tree: Tree, verb: usize, wanted: Phrase) -> Option<usize> {
    let mut phrases = tree.children(verb).filter_map(|child| phrases::of_child(tree, child));
    phrases.find(|(phrase, _)| *phrase == wanted).map(|(_, head)| head)
}

/// The subject of a clause, be it spoken or shared.
fn subject(tree: Tree, verb: usize, climb: usize) -> Option<usize> {
    own(tree, verb, Phrase::Subject).or_else(|| shared_subject(tree, verb, climb.checked_sub(1)?))
}

/// The subject of a clause that has none of its own.
fn shared_subject(tree: Tree, verb: usize, climb: usize) -> Option<usize> {
    let parent = tree.words[verb].parent()?;
    // Who does what the clause under this attribute of `governor` says.
    let controller = |governor: usize, attribute: Option<Attribute>| {
        let takes_object = attribute.is_some_and(Attribute::has_object_control)
            && !has_lemma(tree, governor, &SUBJECT_CONTROL);
        let object =
            || own(tree, governor, Phrase::Object).or(own(tree, governor, Phrase::IndirectObject));
        match takes_object.then(object).flatten() {
            Some(object) => Some(object),
            None if is_noun(&tree.words[governor]) => owner(tree, governor, climb),
            // In "was cut by adding A", what was cut adds nothing.
            None if !takes_object && attribute.is_some() && is_passive(tree, governor) => {
                own(tree, governor, Phrase::Agent)
            }
            None => subject(tree, governor, climb),
        }
    };
    let marker = phrases::gerund_marker(tree, verb).or(phrases::collapsed(&tree.words[verb]));
    match tree.label(verb) {
        _ if marker.is_some() => controller(parent, marker),
        Label::Conjunct => subject(tree, parent, climb),
        Label::OpenComplement => controller(parent, Some(Attribute::TO)),
        Label::AdverbialClause | Label::Complement => controller(parent, None),
        Label::PrepositionComplement | Label::PrepositionObject => {
            controller(tree.words[parent].parent()?, phrases::preposition(tree, parent))
        }
        Label::NounClause | Label::RelativeClause => match nested_kind(tree, verb) {
            Some(Kind::Infinitive) if !is_passive(tree, verb) => owner(tree, parent, climb),
            _ => Some(parent),
        },
        Label::Other if tree.words[verb].label() == b"parataxis" => {
            subject(tree, parent, climb).filter(|_| parent < verb)
        }
        _ => None,
    }
}

/// Who does what a noun's infinitive says: "its ability to bind", "has the ability to bind".
fn owner(tree: Tree, noun: usize, climb: usize) -> Option<usize> {
    let is_possessor = |&child: &usize| tree.words[child].label().ends_with(b"poss");
    let of_phrase = || own(tree, noun, Phrase::Prepositional(Attribute::of_slot(Slot::PrepOf)?));
    let of_verb = || {
        let is_object = tree.label(noun) == Label::Slot(Slot::Dobj);
        subject(tree, tree.words[noun].parent().filter(|_| is_object)?, climb)
    };
    let possessor = tree.children(noun).find(is_possessor);
    possessor.or_else(|| own(tree, noun, Phrase::Subject)).or_else(of_phrase).or_else(of_verb)
}

/// The first verb of the clauses that `verb` is one of: "wants" for "cut" in "wants to cut".
fn topmost(tree: Tree, verb: usize) -> usize {
    let above = |&word: &usize| {
        let is_inside = matches!(tree.label(word), Label::Conjunct | Label::OpenComplement);
        tree.words[word].parent().filter(|_| is_inside)
    };
    std::iter::successors(Some(verb), above).take(MAX_CLIMB).last().unwrap_or(verb)
}

/// The noun of a relative clause that has no pronoun for it, and lacks no subject: "the ions the pump
/// moves", "a gene to study".
fn gap_noun(tree: Tree, verb: usize) -> Option<usize> {
    let top = topmost(tree, verb);
    let noun = tree.words[top].parent()?;
    let is_relative = match tree.label(top) {
        Label::RelativeClause => own(tree, top, Phrase::Subject).is_some(),
        Label::NounClause => false,
        _ => return None,
    };
    let is_infinitive =
        nested_kind(tree, top) == Some(Kind::Infinitive) && !is_noun_of_act(tree, noun);
    let has_pronoun = (noun + 1..verb).any(|word| {
        antecedent(tree, word) == Some(noun)
            || ["where", "when", "why", "whose"].iter().any(|adverb| tree.is(word, adverb))
    });
    let is_gap = (is_relative || is_infinitive) && !has_pronoun;
    (is_gap && !has_lemma(tree, noun, &ADVERBIAL_NOUNS)).then_some(noun)
}

/// Whether a noun is like "ability", "decision" or "chance", whose infinitive says what it is.
fn is_noun_of_act(tree: Tree, noun: usize) -> bool {
    let lemma = tree.words[noun].lemma_or_form();
    ["ity", "ion", "nce", "ncy", "ure"].iter().any(|ending| lemma.ends_with(ending.as_bytes()))
        || has_lemma(
            tree,
            noun,
            &["attempt", "desire", "effort", "need", "plan", "potential", "right"],
        )
}

/// The object in "binds and activates A", and the quotation in "A is near, they say".
fn shared_object(tree: Tree, verb: usize) -> Option<(Phrase, usize)> {
    let parent = tree.words[verb].parent();
    if tree.words[verb].label() == b"parataxis" && own(tree, verb, Phrase::Subject).is_some() {
        let is_quotation = |&parent: &usize| nested_kind(tree, parent) == Some(Kind::Clause);
        let has_phrases =
            tree.children(verb).filter_map(|child| phrases::of_child(tree, child)).count() > 1;
        return parent
            .filter(|parent| !has_phrases && is_quotation(parent))
            .map(|parent| (Phrase::Complement, parent));
    }
    // UD hangs the object on the first verb, and ClearNLP on the second.
    let first = parent.filter(|_| tree.label(verb) == Label::Conjunct);
    let second = tree.child(verb, Label::Conjunct).filter(|&second| second <= verb + 2);
    let of_first =
        first.and_then(|first| own(tree, first, Phrase::Object)).filter(|&object| object > verb);
    Some((Phrase::Object, of_first.or_else(|| own(tree, second?, Phrase::Object))?))
}

/// The noun that a relative pronoun stands for.
fn antecedent(tree: Tree, pronoun: usize) -> Option<usize> {
    if !is_relative_pronoun(tree, pronoun) && !tree.is(pronoun, "whom")
        || tree.label(pronoun) == Label::Marker
    {
        return None;
    }
    let ancestors =
        std::iter::successors(tree.words[pronoun].parent(), |&word| tree.words[word].parent());
    let clause =
        ancestors.take(MAX_CLIMB).find(|&word| tree.label(word) == Label::RelativeClause)?;
    // In "the man who said that", the second pronoun opens no clause.
    tree.words[clause]
        .parent()
        .filter(|_| pronoun < clause || !tree.is(pronoun, "that") || tree.is(pronoun - 1, "and"))
}
