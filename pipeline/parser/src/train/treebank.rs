//! Reads the trees that the parser learns from.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::names::{Label, Tag};
use crate::vocabulary::Spelling;

#[derive(Clone, Copy)]
pub struct Word {
    pub spelling: Spelling,
    pub tag: Tag,
    pub label: Label,
    /// Counts from 1, and the root's is 0.
    pub head: u16,
}

pub type Tree = Vec<Word>;

/// Reads CoNLL-U without multiword tokens, and shows `seen` each word's form, lemma and tag.
pub fn read(path: &Path, mut seen: impl FnMut(&str, &str, Tag)) -> Result<Vec<Tree>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (mut trees, mut tree) = (Vec::new(), Tree::new());
    for (line, number) in BufReader::new(file).lines().chain([Ok(String::new())]).zip(1..) {
        let place = || format!("{}:{number}", path.display());
        match line.with_context(place)?.split('\t').collect::<Vec<_>>()[..] {
            [""] => {
                // spaCy now and then gives a sentence several roots.
                if tree.iter().filter(|word| word.head == 0).count() == 1 {
                    label_relative_pronouns(&mut tree);
                    trees.push(tree.clone());
                }
                tree.clear();
            }
            [comment, ..] if comment.starts_with('#') => {}
            [_, form, lemma, _, tag, _, head, label, _, _] => {
                // spaCy has a few more tags, for addresses and other things that are no words.
                let tag =
                    Tag::ALL[1..].iter().find(|known| known.name() == tag).unwrap_or(&Tag::Sym);
                let label = Label::ALL.iter().find(|known| known.name() == label);
                let label =
                    *label.context("the label is not one of ClearNLP's").with_context(place)?;
                let head = head.parse().context("the head is no number").with_context(place)?;
                seen(form, lemma, *tag);
                tree.push(Word { spelling: Spelling::of(form), tag: *tag, label, head });
            }
            _ => bail!("{}: the row does not have the ten columns of CoNLL-U", place()),
        }
    }
    Ok(trees)
}

/// CRAFT labels every relative pronoun `dep`. Mining needs to know that "which" in "ATM, which binds
/// p53" is the subject, as other treebanks say, so the pronoun takes the place that its clause lacks.
fn label_relative_pronouns(tree: &mut [Word]) {
    use Label::{Auxpass, Ccomp, Dep, Dobj, Expl, Nsubj, Nsubjpass, Xcomp};
    for at in 0..tree.len() {
        let Word { tag, label, head, .. } = tree[at];
        if label != Dep || !matches!(tag, Tag::Wdt | Tag::Wp) {
            continue;
        }
        let has = |labels: &[Label]| {
            tree.iter().any(|sister| sister.head == head && labels.contains(&sister.label))
        };
        tree[at].label = match (has(&[Nsubj, Nsubjpass, Expl]), has(&[Auxpass])) {
            (false, false) => Nsubj,
            (false, true) => Nsubjpass,
            (true, false) if !has(&[Dobj, Ccomp, Xcomp]) => Dobj,
            (true, _) => Dep,
        };
    }
}
