//! Frees a tree from the words that it borrows, so that it can outlive them.

use std::borrow::Cow;

use super::features::Determiner;
use super::tree::{
    Clause, Coordination, Dependent, Modifier, Noun, NounPhrase, Phrase, VerbPhrase,
};

pub trait IntoOwned {
    type Owned;

    /// The same tree, in which a list of one item is that item. So two trees that read the same are equal.
    fn owned(self) -> Self::Owned;
}

impl IntoOwned for Cow<'_, str> {
    type Owned = Cow<'static, str>;

    fn owned(self) -> Cow<'static, str> {
        self.into_owned().into()
    }
}

impl<T: IntoOwned> IntoOwned for Option<T> {
    type Owned = Option<T::Owned>;

    fn owned(self) -> Self::Owned {
        self.map(T::owned)
    }
}

impl<T: IntoOwned> IntoOwned for Vec<T> {
    type Owned = Vec<T::Owned>;

    fn owned(self) -> Self::Owned {
        self.into_iter().map(T::owned).collect()
    }
}

impl<T: IntoOwned> IntoOwned for Box<T> {
    type Owned = Box<T::Owned>;

    fn owned(self) -> Self::Owned {
        Box::new((*self).owned())
    }
}

impl IntoOwned for Phrase<'_> {
    type Owned = Phrase<'static>;

    fn owned(self) -> Self::Owned {
        match self {
            Phrase::Noun(phrase) => Phrase::Noun(phrase.owned()),
            Phrase::Pronoun(phrase) => Phrase::Pronoun(phrase),
            Phrase::Clause(clause) => Phrase::Clause(clause.owned()),
            Phrase::Coordination(mut list)
                if list.items.len() == 1 && list.dependents.is_empty() =>
            {
                list.items.remove(0).owned()
            }
            Phrase::Coordination(list) => Phrase::Coordination(Coordination {
                items: list.items.owned(),
                dependents: list.dependents.owned(),
                conjunction: list.conjunction,
                has_semicolons: list.has_semicolons,
            }),
        }
    }
}

impl IntoOwned for NounPhrase<'_> {
    type Owned = NounPhrase<'static>;

    fn owned(self) -> Self::Owned {
        let Noun { singular, plural, is_name } = self.noun;
        NounPhrase {
            determiner: match self.determiner {
                Determiner::None => Determiner::None,
                Determiner::Genitive => Determiner::Genitive,
                Determiner::Indefinite => Determiner::Indefinite,
                Determiner::Definite => Determiner::Definite,
                Determiner::Count(count) => Determiner::Count(count),
                Determiner::Word(word) => Determiner::Word(word.owned()),
                Determiner::Possessive(tag) => Determiner::Possessive(tag),
            },
            adjectives: self.adjectives.owned(),
            premodifier: self.premodifier.owned(),
            noun: Noun { singular: singular.owned(), plural: plural.owned(), is_name },
            number: self.number,
            dependents: self.dependents.owned(),
            tag: self.tag,
        }
    }
}

impl IntoOwned for Dependent<'_> {
    type Owned = Dependent<'static>;

    fn owned(self) -> Self::Owned {
        self.modifier.owned().attached(self.attachment)
    }
}

impl IntoOwned for Modifier<'_> {
    type Owned = Modifier<'static>;

    fn owned(self) -> Self::Owned {
        match self {
            Modifier::Complement(phrase) => Modifier::Complement(phrase.owned()),
            Modifier::Prepositional(words, phrase) => {
                Modifier::Prepositional(words.owned(), phrase.owned())
            }
            Modifier::Relative(clause) => Modifier::Relative(clause.owned()),
            Modifier::Apposition(phrase) => Modifier::Apposition(phrase.owned()),
            Modifier::Fixed(words) => Modifier::Fixed(words.owned()),
            Modifier::Title(title) => Modifier::Title(title.owned()),
        }
    }
}

impl IntoOwned for VerbPhrase<'_> {
    type Owned = VerbPhrase<'static>;

    fn owned(self) -> Self::Owned {
        VerbPhrase {
            verb: self.verb.owned(),
            paired_verb: self.paired_verb.owned(),
            connective: self.connective,
            tense: self.tense,
            is_gapped: self.is_gapped,
            is_passive: self.is_passive,
            is_negated: self.is_negated,
            modality: self.modality,
            dependents: self.dependents.owned(),
            stands_apart: self.stands_apart,
        }
    }
}

impl IntoOwned for Clause<'_> {
    type Owned = Clause<'static>;

    fn owned(self) -> Self::Owned {
        Clause {
            form: self.form,
            tense: self.tense,
            fronted: self.fronted.owned(),
            subject: self.subject.owned(),
            predicates: self.predicates.owned(),
            sequel: self.sequel.owned(),
            connector: self.connector,
            tag: self.tag,
        }
    }
}
