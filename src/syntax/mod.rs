//! What a phrase is, and how it is written.
//!
//! A sentence is a tree of [`Clause`]s and [`Phrase`]s whose leaves are words in their base forms.
//! [`realise`] writes it in three passes, and none of them reads back what a later one makes:
//!
//! 1. `linearise` (syntax) puts the words in order, adds the auxiliaries, and settles agreement.
//! 2. `morphology` gives each word its form.
//! 3. `orthography` adds the spaces, the capital and the marks, and measures the spans.
//!
//! Nothing here knows of events or of a model. A phrase may carry a [`Tag`], and the caller gets
//! back where each tagged phrase stands in the text.

mod extent;
mod features;
mod linearise;
mod morphology;
mod orthography;
mod owned;
#[cfg(test)]
mod tests;
mod tree;

pub use extent::Extent;
pub use features::{
    Attachment, ClauseForm, Conjunction, Connector, Determiner, Modality, Number, Tag, Tense,
};
pub use linearise::agreement;
pub use orthography::Sentence;
pub use owned::IntoOwned;
pub use tree::{
    Clause, Coordination, Dependent, Modifier, Noun, NounPhrase, Phrase, PronounPhrase, VerbPhrase,
};

/// Writes a clause as a sentence.
pub fn realise(clause: &Clause) -> Sentence {
    orthography::write(morphology::inflect(linearise::tokens(clause)))
}
