//! The first pass, syntax: word order, function words, agreement and case.

use super::features::{
    Attachment, ClauseForm, Conjunction, Connector, Determiner, Modality, Number, Tag, Tense,
};
use super::tree::{Clause, Dependent, Modifier, Noun, NounPhrase, Phrase, VerbPhrase};
use crate::english::phrases::{Agreement, Pronoun};
use crate::english::verbs::{COPULA, split_at_verb};

/// A word with the features that decide its form, or a place between words.
pub enum Token<'t> {
    /// Words that have only one form.
    Fixed(&'t str),
    IndefiniteArticle,
    Count(usize),
    Noun(&'t Noun<'t>, Number),
    Pronoun(Pronoun, Case),
    Verb(&'t str, Inflection),
    Title(&'t str),
    Boundary(Boundary),
}

#[derive(Clone, Copy)]
pub enum Boundary {
    /// Between the items of a list, or at either end of a supplement.
    Phrase,
    /// Between two clauses with no conjunction, or between items that have commas.
    Clause,
    /// After an owner.
    Genitive,
    Start(Tag),
    /// The end of the last tagged phrase that has not yet ended.
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Subject,
    Object,
}

#[derive(Clone, Copy)]
pub enum Inflection {
    Base,
    Finite(Tense, Agreement),
    Participle,
    Gerund,
}

pub fn tokens<'t>(clause: &'t Clause<'t>) -> Vec<Token<'t>> {
    let mut tokens = Tokens(Vec::with_capacity(32));
    tokens.clause(clause, Agreement::ThirdSingular);
    tokens.0
}

pub fn tokens_of_phrase<'t>(phrase: &'t Phrase<'t>) -> Vec<Token<'t>> {
    let mut tokens = Tokens(Vec::new());
    tokens.phrase(phrase, Case::Object);
    tokens.0
}

pub fn tokens_of_predicate<'t>(predicate: &'t VerbPhrase<'t>) -> Vec<Token<'t>> {
    let mut tokens = Tokens(Vec::new());
    tokens.verbs(&Clause::default(), predicate, Agreement::ThirdSingular, false);
    tokens.dependents(&predicate.dependents, Agreement::ThirdSingular);
    tokens.0
}

pub fn agreement(subject: &Phrase) -> Agreement {
    match subject {
        Phrase::Noun(phrase) => agreement_with_noun(phrase),
        Phrase::Pronoun(phrase) => phrase.pronoun.agreement,
        Phrase::Clause(_) => Agreement::ThirdSingular,
        Phrase::Coordination(list) => match &list.items[..] {
            [only] => agreement(only),
            _ => Agreement::Plural,
        },
    }
}

fn agreement_with_noun(phrase: &NounPhrase) -> Agreement {
    if phrase.number == Number::Plural { Agreement::Plural } else { Agreement::ThirdSingular }
}

struct Tokens<'t>(Vec<Token<'t>>);

impl<'t> Tokens<'t> {
    fn fixed(&mut self, words: &'t str) {
        if !words.is_empty() {
            self.0.push(Token::Fixed(words));
        }
    }

    fn boundary(&mut self, boundary: Boundary) {
        self.0.push(Token::Boundary(boundary));
    }

    fn tagged(&mut self, tag: Option<Tag>, inside: impl FnOnce(&mut Self)) {
        self.0.extend(tag.map(|tag| Token::Boundary(Boundary::Start(tag))));
        inside(self);
        self.0.extend(tag.map(|_| Token::Boundary(Boundary::End)));
    }

    /// What comes before the item at `index` in a list of so many `items`.
    fn separator(&mut self, index: usize, items: usize, conjunction: Conjunction) {
        match (index, items - index) {
            (0, _) => {}
            (_, 1) if conjunction == Conjunction::Or => self.fixed("or"),
            (_, 1) => self.fixed("and"),
            _ => self.boundary(Boundary::Phrase),
        }
    }

    /// A clause without a subject agrees with its `antecedent`.
    fn clause(&mut self, clause: &'t Clause<'t>, antecedent: Agreement) {
        self.tagged(clause.tag, |tokens| {
            for modifier in &clause.fronted {
                tokens.modifier(modifier, Attachment::Integrated, antecedent);
                tokens.boundary(Boundary::Phrase);
            }
            if let Some(subject) = &clause.subject {
                let is_finite = clause.form == ClauseForm::Finite;
                tokens.phrase(subject, if is_finite { Case::Subject } else { Case::Object });
            }
            let agreement = clause.subject.as_ref().map_or(antecedent, agreement);
            for (index, predicate) in clause.predicates.iter().enumerate() {
                if predicate.stands_apart {
                    tokens.boundary(Boundary::Phrase);
                }
                tokens.separator(index, clause.predicates.len(), Conjunction::And);
                let last = clause.predicates[..index].last();
                tokens.verbs(
                    clause,
                    predicate,
                    agreement,
                    last.is_some_and(|last| last.modality == Modality::Predicted),
                );
                tokens.dependents(&predicate.dependents, agreement);
            }
            if let Some(sequel) = &clause.sequel {
                if sequel.connector == Some(Connector::And) {
                    tokens.boundary(Boundary::Phrase);
                    tokens.fixed("and");
                } else {
                    tokens.boundary(Boundary::Clause);
                }
                tokens.clause(sequel, antecedent);
            }
        });
    }

    /// The auxiliaries, the negation and the main verb. Each verb decides the form of the next.
    fn verbs(
        &mut self,
        clause: &Clause,
        predicate: &'t VerbPhrase<'t>,
        agreement: Agreement,
        follows_prediction: bool,
    ) {
        if predicate.is_gapped {
            return;
        }
        let (adverbs, verb, particles) = split_at_verb(&predicate.verb);
        let is_finite = clause.form == ClauseForm::Finite;
        let is_possible = predicate.modality == Modality::Possible;
        let is_copula = verb == COPULA && !predicate.is_passive;
        let mut not = predicate.is_negated.then_some(Token::Fixed("not"));
        let tense = predicate.tense.unwrap_or(clause.tense);
        let mut inflection = match clause.form {
            ClauseForm::Finite => Inflection::Finite(tense, agreement),
            ClauseForm::Gerund => Inflection::Gerund,
            ClauseForm::Infinitive | ClauseForm::BareInfinitive => Inflection::Base,
        };
        if !is_finite {
            // A modal has only finite forms.
            self.fixed(if is_possible { "possibly" } else { "" });
            self.0.extend(not.take());
            self.fixed(if clause.form == ClauseForm::Infinitive { "to" } else { "" });
        }
        let has_modal = is_finite && is_possible;
        let is_predicted = predicate.modality == Modality::Predicted;
        // A connective follows the first auxiliary but "do", or the copula.
        let mut connective = predicate.connective.map(Token::Fixed);
        if has_modal {
            self.fixed("may");
            self.0.extend(connective.take().into_iter().chain(not.take()));
            inflection = Inflection::Base;
        } else if is_predicted && follows_prediction && !predicate.is_negated {
            // "Is predicted to bind A and to cut B"
            self.0.extend(connective.take());
            self.fixed("to");
            inflection = Inflection::Base;
        } else if is_predicted {
            self.0.push(Token::Verb(COPULA, std::mem::replace(&mut inflection, Inflection::Base)));
            self.0.extend(connective.take());
            self.fixed("predicted");
            self.0.extend(not.take());
            self.fixed("to");
        } else if !predicate.is_passive && !is_copula {
            self.0.extend(connective.take());
        }
        let needs_support = not.is_some() && !predicate.is_passive && !is_copula;
        let auxiliaries = [
            (has_modal && tense == Tense::Past, "have", Inflection::Participle),
            (predicate.is_passive, COPULA, Inflection::Participle),
            (needs_support, "do", Inflection::Base),
        ];
        for (_, auxiliary, next) in auxiliaries.into_iter().filter(|&(is_needed, ..)| is_needed) {
            self.0.push(Token::Verb(auxiliary, std::mem::replace(&mut inflection, next)));
            self.0.extend(connective.take().into_iter().chain(not.take()));
        }
        if let Some(paired) = &predicate.paired_verb {
            self.0.push(Token::Verb(paired, inflection));
            self.fixed("and");
        }
        // The copula stands where an auxiliary does: "is not always".
        let [before, after] = if is_copula { ["", adverbs] } else { [adverbs, ""] };
        self.fixed(before.trim_end());
        self.0.push(Token::Verb(verb, inflection));
        self.0.extend(connective.into_iter().chain(not));
        self.fixed(after.trim_end());
        self.fixed(particles.trim_start());
    }

    fn phrase(&mut self, phrase: &'t Phrase<'t>, case: Case) {
        match phrase {
            Phrase::Noun(phrase) => self.noun_phrase(phrase),
            Phrase::Pronoun(phrase) => self
                .tagged(phrase.tag, |tokens| tokens.0.push(Token::Pronoun(phrase.pronoun, case))),
            Phrase::Clause(clause) => self.clause(clause, Agreement::ThirdSingular),
            Phrase::Coordination(list) => {
                for (index, item) in list.items.iter().enumerate() {
                    if list.has_semicolons && index > 0 {
                        self.boundary(Boundary::Clause);
                    }
                    self.separator(index, list.items.len(), list.conjunction);
                    self.phrase(item, case);
                }
                self.dependents(&list.dependents, agreement(phrase));
            }
        }
    }

    fn noun_phrase(&mut self, phrase: &'t NounPhrase<'t>) {
        match phrase.determiner {
            Determiner::Indefinite if phrase.number == Number::Singular => {
                self.0.push(Token::IndefiniteArticle)
            }
            Determiner::Definite => self.fixed("the"),
            Determiner::Count(count) => self.0.push(Token::Count(count)),
            Determiner::Possessive(tag) => self.tagged(tag, |tokens| tokens.fixed("its")),
            Determiner::None
            | Determiner::Genitive
            | Determiner::Indefinite
            | Determiner::Word(_) => {}
        }
        phrase.adjectives.iter().for_each(|adjective| self.fixed(adjective));
        self.tagged(phrase.tag, |tokens| {
            if let Determiner::Word(word) = &phrase.determiner {
                tokens.fixed(word);
            }
            if let Some(premodifier) = &phrase.premodifier {
                tokens.phrase(premodifier, Case::Object);
                if phrase.determiner == Determiner::Genitive {
                    tokens.boundary(Boundary::Genitive);
                }
            }
            tokens.0.push(Token::Noun(&phrase.noun, phrase.number));
            if phrase.noun.has_remark() {
                tokens.boundary(Boundary::Phrase);
            }
            tokens.dependents(&phrase.dependents, agreement_with_noun(phrase));
        });
    }

    fn dependents(&mut self, dependents: &'t [Dependent<'t>], antecedent: Agreement) {
        for Dependent { modifier, attachment } in dependents {
            match attachment {
                Attachment::Integrated => {}
                Attachment::Supplementary => self.boundary(Boundary::Phrase),
                Attachment::Coordinated => self.fixed("and"),
            }
            self.modifier(modifier, *attachment, antecedent);
            // A supplement to a noun interrupts its clause, which goes on after it.
            let interrupts = matches!(modifier, Modifier::Relative(_) | Modifier::Apposition(_));
            if interrupts && *attachment == Attachment::Supplementary {
                self.boundary(Boundary::Phrase);
            }
        }
    }

    fn modifier(
        &mut self,
        modifier: &'t Modifier<'t>,
        attachment: Attachment,
        antecedent: Agreement,
    ) {
        match modifier {
            Modifier::Complement(phrase) | Modifier::Apposition(phrase) => {
                self.phrase(phrase, Case::Object)
            }
            Modifier::Prepositional(preposition, phrase) => {
                self.fixed(preposition);
                self.phrase(phrase, Case::Object);
            }
            Modifier::Relative(clause) => {
                self.fixed(match (clause.connector, attachment) {
                    (Some(Connector::Who), _) => "who",
                    (Some(Connector::Whose), _) => "whose",
                    (Some(Connector::Where), _) => "where",
                    (_, Attachment::Supplementary) => "which",
                    _ => "that",
                });
                self.clause(clause, antecedent);
            }
            Modifier::Fixed(words) => self.fixed(words),
            Modifier::Title(title) => self.0.push(Token::Title(title)),
        }
    }
}
