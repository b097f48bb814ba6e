//! The slots of a head's dependents, read from the basic tree with prepositions collapsed and
//! nothing propagated.

use framewright_core::{Frame, Head, Slot};

use super::labels::{Label, is_past_participle};
use super::tree::Tree;

/// Participles that act as prepositions (the paper's footnote 9).
const PARTICIPLES: [(&str, Slot); 5] = [
    ("using", Slot::VmodUsing),
    ("resulting", Slot::VmodResulting),
    ("producing", Slot::VmodProducing),
    ("forming", Slot::VmodForming),
    ("creating", Slot::VmodCreating),
];

#[derive(Clone, Copy)]
pub struct Dependent {
    pub slot: Slot,
    /// The head's child.
    pub child: usize,
    /// The word that fills the slot: the noun under a preposition or participle, or else the child.
    pub filler: usize,
}

/// Replaces `found` with the dependents of `head`, in sentence order.
pub fn read(tree: Tree, head: usize, found: &mut Vec<Dependent>) {
    found.clear();
    found.extend(tree.children(head).filter_map(|child| {
        let (slot, filler) = slot_of(tree, child)?;
        let slot = if slot == Slot::PrepBy && is_passive(tree, head) { Slot::Agent } else { slot };
        Some(Dependent { slot, child, filler })
    }));
}

/// The frame of the dependents whose slots `keep` accepts.
pub fn frame(
    dependents: &[Dependent],
    at: usize,
    head: Head,
    keep: impl Fn(Slot) -> bool,
) -> Option<Frame> {
    let (before, after) =
        dependents.split_at(dependents.partition_point(|dependent| dependent.child < at));
    let slots =
        |side| <[Dependent]>::iter(side).map(|dependent| dependent.slot).filter(|&slot| keep(slot));
    Frame::new(slots(before), head, slots(after))
}

fn is_passive(tree: Tree, head: usize) -> bool {
    let marks_passive =
        |child| matches!(tree.label(child), Label::Slot(Slot::Auxpass | Slot::Nsubjpass));
    tree.children(head).any(marks_passive) || is_past_participle(&tree.words[head])
}

#[inline]
fn slot_of(tree: Tree, child: usize) -> Option<(Slot, usize)> {
    match tree.label(child) {
        Label::Slot(slot) if slot.is_participial() => {
            Some((slot, participle_object(tree, child, slot)))
        }
        Label::Slot(slot) => Some((slot, child)),
        Label::Preposition => headed_by_preposition(tree, child),
        Label::Agent if tree.is(child, "by") => {
            Some((Slot::Agent, tree.child(child, Label::PrepositionObject)?))
        }
        Label::Agent => Some((Slot::Agent, child)),
        Label::Oblique => headed_by_noun(tree, child),
        Label::Adverb | Label::Particle => under_adverb(tree, child),
        Label::NounClause | Label::AdverbialClause => participle(tree, child),
        Label::OpenComplement => match participle(tree, child) {
            Some((Slot::VmodUsing, object)) => Some((Slot::XcompUsing, object)),
            other => other.or(Some((Slot::Complement, child))),
        },
        Label::Complement => Some((Slot::Complement, child)),
        _ => None,
    }
}

/// The slot of the preposition at `index`. The schemes attach the words of "out of" and "away from"
/// in every possible way, so those two are told by word order alone.
fn preposition(tree: Tree, index: usize) -> Option<Slot> {
    let form = tree.words[index].form;
    let mut lower = [0; 8];
    let lower = lower.get_mut(..form.len())?;
    lower.iter_mut().zip(form).for_each(|(place, byte)| *place = byte.to_ascii_lowercase());
    let follows = |word| index > 0 && tree.is(index - 1, word);
    match &*lower {
        b"out" if tree.is(index + 1, "of") => Some(Slot::PrepOutOf),
        b"of" if follows("out") => Some(Slot::PrepOutOf),
        b"of" if follows("inside") && tree.words[index - 1].parent() != Some(index) => {
            Some(Slot::PrepInside)
        }
        b"away" if tree.is(index + 1, "from") => Some(Slot::PrepAwayFrom),
        b"from" if follows("away") => Some(Slot::PrepAwayFrom),
        b"using" => Some(Slot::VmodUsing),
        // "Due to", "because of" and "such as" are prepositions of their own.
        _ if tree.child(index, Label::Fixed).is_some() => None,
        b"to" if follows("due") || follows("prior") || follows("according") => None,
        b"of" if follows("because") || follows("instead") => None,
        b"as" if follows("such") => None,
        word => Slot::of_preposition(word),
    }
}

fn headed_by_preposition(tree: Tree, index: usize) -> Option<(Slot, usize)> {
    let slot = preposition(tree, index)?;
    let object = tree.child(index, Label::PrepositionObject).or_else(|| {
        let has_two_words = matches!(slot, Slot::PrepOutOf | Slot::PrepAwayFrom | Slot::PrepInside);
        let second = tree.children(index).find(|&child| has_two_words && child == index + 1)?;
        tree.child(second, Label::PrepositionObject)
    });
    Some((slot, object?))
}

fn headed_by_noun(tree: Tree, noun: usize) -> Option<(Slot, usize)> {
    let mut cases = tree.children(noun).filter(|&child| tree.label(child) == Label::Case);
    let Some(case) = cases.next() else {
        // Enhanced labels carry the preposition themselves: `obl:in`.
        let subtype = tree.words[noun].label().splitn(2, |&byte| byte == b':').nth(1)?;
        return Some((Slot::of_preposition(subtype)?, noun));
    };
    let slot = preposition(tree, case)?;
    // "From under the skin" has no slot, as where a preposition heads the phrase.
    let is_stacked = cases
        .next()
        .is_some_and(|second| second == case + 1 && preposition(tree, second) != Some(slot));
    (!is_stacked).then_some((slot, noun))
}

/// "Away from" and "out of", where the phrase hangs on the adverb.
fn under_adverb(tree: Tree, adverb: usize) -> Option<(Slot, usize)> {
    if !tree.is(adverb, "away") && !tree.is(adverb, "out") {
        return None;
    }
    let phrases = tree.children(adverb).filter_map(|child| match tree.label(child) {
        Label::Preposition => headed_by_preposition(tree, child),
        Label::Oblique => headed_by_noun(tree, child),
        _ => None,
    });
    { phrases }.find(|(slot, _)| matches!(slot, Slot::PrepOutOf | Slot::PrepAwayFrom))
}

/// A bare participle. "By using" and "when cells are forming" are clauses of another kind.
fn participle(tree: Tree, verb: usize) -> Option<(Slot, usize)> {
    let &(_, slot) = PARTICIPLES.iter().find(|(form, _)| tree.is(verb, form))?;
    let opens_clause = |child| {
        matches!(tree.label(child), Label::Marker | Label::Auxiliary | Label::Slot(Slot::Nsubj))
    };
    (!tree.children(verb).any(opens_clause)).then(|| (slot, participle_object(tree, verb, slot)))
}

fn participle_object(tree: Tree, verb: usize, slot: Slot) -> usize {
    let wanted = if slot == Slot::VmodResulting { Slot::PrepIn } else { Slot::Dobj };
    let mut objects = tree.children(verb).filter_map(|child| match tree.label(child) {
        Label::Slot(slot) => Some((slot, child)),
        Label::Preposition => headed_by_preposition(tree, child),
        Label::Oblique => headed_by_noun(tree, child),
        _ => None,
    });
    objects.find(|&(slot, _)| slot == wanted).map_or(verb, |(_, object)| object)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::conllu::tests::with_sentence;
    use crate::conllu::{Block, Content, Reader};
    use crate::extract::labels::is_verb;

    /// The root's frame in the paper's slots, and the words that fill them.
    fn root_frame(words: &str) -> String {
        with_sentence(words, |sentence| {
            let (mut space, mut found) = (Default::default(), Vec::new());
            let root = sentence.words.iter().position(|word| word.label() == b"root").unwrap();
            read(Tree::new(sentence.words, &mut space), root, &mut found);
            let fillers = found.iter().filter(|dependent| dependent.slot.is_in_paper());
            let fillers: Vec<_> =
                fillers.map(|d| String::from_utf8_lossy(sentence.words[d.filler].form)).collect();
            format!(
                "{} {}",
                frame(&found, root, Head::Verb, Slot::is_in_paper).unwrap(),
                fillers.join(" ")
            )
        })
    }

    #[test]
    fn every_scheme_gives_one_passive_frame() {
        let schemes = [
            "A/NN/3/nsubj:pass is/VBZ/3/aux:pass cut/VBN/0/root by/IN/5/case B/NN/3/obl:agent in/IN/7/case C/NN/3/obl",
            "A/NN/3/nsubjpass is/VBZ/3/auxpass cut/VBN/0/root by/IN/5/case B/NN/3/nmod in/IN/7/case C/NN/3/nmod",
            "A/NN/3/nsubjpass is/VBZ/3/auxpass cut/VBN/0/root by/IN/3/prep B/NN/4/pobj in/IN/3/prep C/NN/6/pobj",
            "A/NN/3/nsubjpass is/VBZ/3/auxpass cut/VBN/0/root by/IN/_/_ B/NN/3/agent in/IN/0/erased C/NN/3/prep_in",
            "A/NN/3/nsubjpass is/VBZ/3/auxpass cut/VBN/0/root by/IN/3/agent B/NN/4/pobj in/IN/3/prep C/NN/6/pobj",
        ];
        for words in schemes {
            assert_eq!(root_frame(words), "nsubjpass,auxpass,VB,agent,prep_in A is B C", "{words}");
        }
    }

    #[test]
    fn prepositions_of_two_words_are_one_slot() {
        let attachments = [
            "1/IN/1/prep 2/IN/2/prep A/NN/3/pobj",
            "1/IN/1/prep 2/IN/2/pcomp A/NN/3/pobj",
            "1/RB/1/advmod 2/IN/2/prep A/NN/3/pobj",
            "1/RB/1/advmod 2/IN/1/prep A/NN/3/pobj",
            "1/IN/4/case 2/IN/4/case A/NN/1/obl",
            "1/IN/4/case 2/IN/2/fixed A/NN/1/obl",
            "1/RB/1/advmod 2/IN/4/case A/NN/2/obl",
        ];
        for (first, second) in [("out", "of"), ("away", "from")] {
            for words in attachments {
                let words = words.replacen('1', first, 1).replace(" 2/", &format!(" {second}/"));
                assert_eq!(
                    root_frame(&format!("go/VB/0/root {words}")),
                    format!("VB,prep_{first}_{second} A"),
                    "{words}"
                );
            }
        }
    }

    #[test]
    fn participles_collapse_with_their_object() {
        assert_eq!(root_frame("go/VB/0/root using/VBG/1/advcl A/NN/2/obj"), "VB,vmod_using A");
        assert_eq!(root_frame("go/VB/0/root using/VBG/1/xcomp A/NN/2/dobj"), "VB,xcomp_using A");
        assert_eq!(
            root_frame("go/VB/0/root resulting/VBG/1/vmod in/IN/2/prep A/NN/3/pobj"),
            "VB,vmod_resulting A"
        );
    }

    #[test]
    fn other_phrases_stay_out_of_the_frame() {
        let others = [
            "by/IN/1/prep A/NN/2/pobj",
            "by/IN/3/mark using/VBG/1/advcl A/NN/3/obj",
            "in/IN/1/prep going/VBG/2/pcomp",
            "due/JJ/3/mwe to/TO/1/prep A/NN/3/pobj",
            "on/IN/3/case A/NN/1/obl",
        ];
        for words in others {
            assert_eq!(root_frame(&format!("go/VB/0/root {words}")), "VB ", "{words}");
        }
    }

    /// The frame of each verb in a file of the reference data, in the paper's slots.
    fn verb_frames(name: &str) -> Vec<Option<Frame>> {
        let data =
            std::env::var("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA names the reference data");
        let file = std::fs::File::open(format!("{data}/schemes/{name}")).unwrap();
        let text = std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap();
        let (mut reader, mut space, mut found) =
            (Reader::new(text.as_bytes()), Default::default(), Vec::new());
        let mut frames = Vec::new();
        while let Some(Block { content: Content::Sentence(sentence), .. }) = reader.next_block() {
            let tree = Tree::new(sentence.words, &mut space);
            for (verb, word) in sentence.words.iter().enumerate() {
                // The schemes disagree on whether "be" heads its clause, and no event is called that.
                let is_be = ["be", "is", "are", "was", "were", "been", "being"]
                    .iter()
                    .any(|form| tree.is(verb, form));
                if is_verb(word) && !is_be {
                    read(tree, verb, &mut found);
                    frames.push(frame(&found, verb, Head::Verb, Slot::is_in_paper));
                }
            }
        }
        frames
    }

    #[test]
    #[ignore = "needs the reference data"]
    fn genia_has_the_same_frames_in_ud_and_in_stanford_dependencies() {
        let (ud, stanford) =
            (verb_frames("genia-dev.ud1.conllu.gz"), verb_frames("genia-dev.stanford.conll.gz"));
        let same = ud.iter().zip(&stanford).filter(|(a, b)| a == b).count();
        println!("{same} of {} verbs have the same frame", ud.len());
        assert!(ud.len() == stanford.len() && ud.len() > 2000 && 100 * same >= 98 * ud.len());
    }
}
