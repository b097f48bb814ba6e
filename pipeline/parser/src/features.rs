//! What each net is told. A feature is a small number, and picks one row of a table of its own.

use crate::names::{Label, Tag};
use crate::sentence::{Node, REGISTERS, Sentence};
use crate::vocabulary::{CLASSES, COARSE_CLASSES, SHAPES};

const MOST_FEATURES: usize = 24;

/// The row of each feature. A net lays its tables end to end, in the order of the features.
#[derive(Default)]
pub struct Rows {
    rows: [u32; MOST_FEATURES],
    count: usize,
    /// Where the next table would start.
    pub end: usize,
}

impl Rows {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.rows[..self.count]
    }

    /// The feature has `value`, which is below `size`.
    #[inline(always)]
    fn add(&mut self, value: usize, size: usize) {
        self.rows[self.count] = (self.end + value) as u32;
        self.count += 1;
        self.end += size;
    }

    #[inline(always)]
    fn class(&mut self, node: &Node) {
        self.add(node.entry.class.into(), CLASSES);
    }

    #[inline(always)]
    fn coarse(&mut self, class: u16) {
        self.add(class.into(), COARSE_CLASSES);
    }

    #[inline(always)]
    fn tag(&mut self, tag: Tag) {
        self.add(tag as usize, Tag::COUNT);
    }

    /// No child is the root, so that label stands for no child.
    #[inline(always)]
    fn label(&mut self, label: Label) {
        self.add(label as usize, Label::COUNT);
    }

    /// Two features in one row, which is quicker to add.
    #[inline(always)]
    fn pair(&mut self, (one, ones): (usize, usize), (other, others): (usize, usize)) {
        self.add(one * others + other, ones * others);
    }

    #[inline(always)]
    fn hash(&mut self, bytes: u32, bits: u32) {
        self.add((bytes.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize, 1 << bits);
    }
}

#[inline(always)]
fn distance(from: u32, to: u32) -> (usize, usize) {
    const BANDS: [u8; 21] = [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9];
    (BANDS[(from.abs_diff(to) as usize).min(BANDS.len() - 1)].into(), 10)
}

/// How alike two words are. Conjuncts tend to be.
#[inline(always)]
fn likeness(one: &Node, other: &Node) -> (usize, usize) {
    let lexical = usize::from(one.entry.cluster == other.entry.cluster)
        + usize::from(one.spelling.key == other.spelling.key);
    let same_shape = usize::from(one.spelling.shape == other.spelling.shape);
    (lexical * 4 + same_shape * 2 + usize::from(one.tag == other.tag), 12)
}

#[inline(always)]
fn tag(node: &Node) -> (usize, usize) {
    (node.tag as usize, Tag::COUNT)
}

/// Packs up to five features below 64 into the key of a shortlist.
#[inline(always)]
fn context<const N: usize>(features: [u8; N]) -> u32 {
    features.iter().fold(0, |key, &feature| key << 6 | u32::from(feature))
}

#[inline(always)]
pub fn context_of_word(sentence: &Sentence, at: u32) -> u32 {
    let [before, word, after] = sentence.window(at - 1);
    let capital = u8::from(word.spelling.has_capital());
    context([before.tag as u8, word.tag as u8, word.entry.word_classes, capital, after.tag as u8])
}

#[inline(always)]
pub fn context_of_move(sentence: &Sentence) -> u32 {
    let [.., at_1, at_0] = sentence.top();
    let (s0, s1, [b0, b1]) = (&sentence[at_0], &sentence[at_1], sentence.window(sentence.next));
    context([s1.tag as u8, s0.tag as u8, u8::from(s0.right.class > 0), b0.tag as u8, b1.tag as u8])
}

#[inline(always)]
pub fn context_of_arc(sentence: &Sentence, head_at: u32) -> u32 {
    let [.., child_at] = sentence.top();
    let (child, head) = (&sentence[child_at], &sentence[head_at]);
    let (band, _) = distance(child_at, head_at);
    context([child.tag as u8, head.tag as u8, u8::from(child_at < head_at), band.min(3) as u8])
}

/// For the tag of the word at `at`. The words before it have their tags.
#[inline(always)]
pub fn of_word(sentence: &Sentence, at: u32) -> Rows {
    let mut rows = Rows::default();
    let [before_2, before, word, after, after_2, after_3] = sentence.window(at - 2);
    rows.class(word);
    rows.tag(word.entry.usual_tag);
    rows.add(word.entry.word_classes.into(), 64);
    rows.pair((word.spelling.shape.into(), SHAPES), (sentence.register, REGISTERS));
    rows.hash(word.spelling.ending & 0xffff, 9);
    rows.hash(word.spelling.ending & 0xff_ffff, 11);
    rows.class(before);
    rows.tag(before.tag);
    rows.add(before.spelling.shape.into(), SHAPES);
    rows.coarse(before_2.entry.coarse_class());
    rows.tag(before_2.tag);
    rows.class(after);
    rows.tag(after.entry.usual_tag);
    rows.add(after.entry.word_classes.into(), 64);
    rows.add(after.spelling.shape.into(), SHAPES);
    rows.coarse(after_2.entry.coarse_class());
    rows.tag(after_2.entry.usual_tag);
    rows.tag(after_3.entry.usual_tag);
    let (last, next) = (word.last_verb, word.next_verb);
    rows.pair(tag(&sentence[last]), distance(last, at));
    rows.pair((sentence[next].entry.usual_tag as usize, Tag::COUNT), distance(at, next));
    rows
}

/// For a move, the part that changes only when a word is shifted: the words that are still to come.
#[inline(always)]
pub fn of_buffer(sentence: &Sentence) -> Rows {
    let mut rows = Rows::default();
    let at = sentence.next;
    let [before, b0, b1, b2, b3, b4] = sentence.window(at - 1);
    rows.coarse(before.entry.coarse_class());
    rows.class(b0);
    rows.pair(tag(b0), (sentence.register, REGISTERS));
    rows.class(b1);
    rows.tag(b1.tag);
    rows.coarse(b2.entry.coarse_class());
    rows.tag(b2.tag);
    rows.tag(b3.tag);
    rows.tag(b4.tag);
    let [noun, after_noun, second] = sentence.window(b0.next_noun);
    rows.coarse(noun.entry.cluster);
    rows.pair(tag(noun), distance(at, b0.next_noun));
    rows.coarse(after_noun.entry.coarse_class());
    rows.tag(second.tag);
    rows.pair(tag(&sentence[b0.next_verb]), distance(at, b0.next_verb));
    let [pause, after_pause] = sentence.window(b0.next_pause);
    rows.pair(tag(pause), distance(at, b0.next_pause));
    rows.tag(after_pause.tag);
    rows
}

/// For a move, the rest: the stack, and the children that words have so far. Its tables follow
/// those of the buffer.
#[inline(always)]
pub fn of_stack(sentence: &Sentence, buffer_end: usize) -> Rows {
    let mut rows = Rows { end: buffer_end, ..Rows::default() };
    let [at_3, at_2, at_1, at_0] = sentence.top();
    let (s0, s1, s2, b0) =
        (&sentence[at_0], &sentence[at_1], &sentence[at_2], &sentence[sentence.next]);
    rows.class(s0);
    rows.pair(tag(s0), distance(at_0, sentence.next));
    rows.class(s1);
    rows.pair(tag(s1), distance(at_1, at_0));
    rows.coarse(s2.entry.coarse_class());
    rows.tag(s2.tag);
    rows.tag(sentence[at_3].tag);
    rows.label(s0.left.label);
    rows.coarse(s0.left.class);
    rows.label(s0.right.label);
    rows.label(s0.right.inner_label);
    rows.coarse(s0.right.class);
    rows.add(s0.roles.into(), 256);
    rows.coarse(s1.left.class);
    rows.label(s1.right.label);
    rows.coarse(s1.right.class);
    rows.add(s1.roles.into(), 256);
    rows.label(s2.right.label);
    rows.label(b0.left.label);
    rows.coarse(b0.left.class);
    rows.add(b0.roles.into(), 256);
    let noun = &sentence[b0.next_noun];
    rows.pair(likeness(s0, b0), likeness(s0, s1));
    rows.pair(likeness(s0, noun), likeness(s1, noun));
    rows
}

/// For the label of the top of the stack, which has all its children and is about to get `head`.
#[inline(always)]
pub fn of_arc(sentence: &Sentence, head_at: u32) -> Rows {
    let mut rows = Rows::default();
    let [_, at_2, at_1, child_at] = sentence.top();
    let (child, head) = (&sentence[child_at], &sentence[head_at]);
    let is_left = child_at < head_at;
    let side = (usize::from(is_left), 2);
    let (sister, beyond) = if is_left { (head.left, at_1) } else { (head.right, at_2) };
    rows.class(child);
    rows.pair(side, tag(child));
    rows.pair((child.spelling.shape.into(), SHAPES), (sentence.register, REGISTERS));
    rows.class(head);
    rows.pair(side, tag(head));
    rows.pair(side, distance(child_at, head_at));
    rows.label(child.left.label);
    rows.coarse(child.left.class);
    rows.label(child.right.label);
    rows.add(child.roles.into(), 256);
    rows.add(head.roles.into(), 256);
    rows.pair(side, (sister.label as usize, Label::COUNT));
    rows.coarse(sister.class);
    rows.coarse(sentence[beyond].entry.coarse_class());
    rows.coarse(sentence[sentence.next].entry.coarse_class());
    rows.tag(sentence[sentence.next + 1].tag);
    rows
}
