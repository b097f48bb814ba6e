//! A parsed sentence, as words and as CoNLL-U.

use std::ops::Range;

use crate::lemmas::Lemmatiser;
use crate::sentence::{FIRST, Node, Sentence};

/// What a parser holds of the sentence that it parsed last. The next sentence reuses the buffers.
#[derive(Default)]
pub(crate) struct Analysis {
    pub text: String,
    /// Where each word stands in `text`.
    pub spans: Vec<Range<usize>>,
    pub sentence: Sentence,
}

/// The sentence that a [`Parser`](crate::Parser) parsed last. It is projective, and has one root.
#[derive(Clone, Copy)]
pub struct Tree<'p> {
    pub(crate) analysis: &'p Analysis,
    /// A lemma is only made when it is asked for.
    pub(crate) lemmatiser: &'p Lemmatiser,
}

/// A word or punctuation mark of a [`Tree`].
#[derive(Clone, Copy)]
pub struct Word<'p> {
    tree: Tree<'p>,
    index: usize,
}

impl<'p> Tree<'p> {
    /// The text that the words spell, in Unicode's composed form (NFC).
    pub fn text(self) -> &'p str {
        &self.analysis.text
    }

    /// There is at least one.
    pub fn words(self) -> impl ExactSizeIterator<Item = Word<'p>> {
        (0..self.analysis.spans.len()).map(move |index| Word { tree: self, index })
    }

    /// Adds a row of CoNLL-U for each word to `out`, and the blank line that ends a tree.
    pub fn write_conllu(self, out: &mut String) {
        let mut number = itoa::Buffer::new();
        let column = |out: &mut String, text: &str| {
            out.push_str(text);
            out.push('\t');
        };
        for word in self.words() {
            column(out, number.format(word.index + 1));
            column(out, word.form());
            word.write_lemma(out);
            out.push('\t');
            column(out, word.universal_tag());
            column(out, word.tag());
            out.push_str("_\t");
            column(out, number.format(word.head()));
            out.push_str(word.label());
            out.push_str(if word.touches_next() { "\t_\tSpaceAfter=No\n" } else { "\t_\t_\n" });
        }
        out.push('\n');
    }
}

impl<'p> Word<'p> {
    fn node(self) -> &'p Node {
        &self.tree.analysis.sentence[FIRST + self.index as u32]
    }

    /// The word as the text has it.
    pub fn form(self) -> &'p str {
        &self.tree.analysis.text[self.tree.analysis.spans[self.index].clone()]
    }

    /// Its dictionary form: in lower case, unless it is a name or a symbol.
    pub fn lemma(self) -> String {
        let mut lemma = String::new();
        self.write_lemma(&mut lemma);
        lemma
    }

    fn write_lemma(self, out: &mut String) {
        let node = self.node();
        self.tree.lemmatiser.write(self.form(), node.spelling, node.tag, out);
    }

    /// Its tag in the Penn Treebank's set, such as `NNS`.
    pub fn tag(self) -> &'static str {
        self.node().tag.name()
    }

    /// Its tag in the set of Universal Dependencies, such as `NOUN`.
    pub fn universal_tag(self) -> &'static str {
        self.node().tag.universal(self.node().label)
    }

    /// The number of its head, where the first word is 1. The root has 0.
    pub fn head(self) -> usize {
        (self.node().head + 1).saturating_sub(FIRST) as usize
    }

    /// Its relation to its head in ClearNLP's labels, such as `nsubj`.
    pub fn label(self) -> &'static str {
        self.node().label.name()
    }

    /// Whether the next word follows without a space.
    pub fn touches_next(self) -> bool {
        let spans = &self.tree.analysis.spans;
        spans.get(self.index + 1).is_some_and(|next| next.start == spans[self.index].end)
    }
}
