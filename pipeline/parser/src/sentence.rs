//! A sentence while it is parsed, by the arc-hybrid system of Kuhlmann, Gómez-Rodríguez and Satta (2011).
//!
//! Words are shifted onto a stack from left to right. The top of the stack leaves it as a child of the
//! next word or of the word below it, and the last to leave is the root. So any choice among the legal
//! moves gives a projective tree with one root.

use std::ops::{Index, IndexMut, Range};

use crate::names::{Label, Tag};
use crate::shortlists::Answers;
use crate::vocabulary::{Entry, Spelling};

/// Empty nodes stand on both sides of the words, so that features may look past the ends.
pub const FIRST: u32 = 2;
const AFTER_LAST: usize = 5;
/// The place of an empty node.
const NOWHERE: u32 = 0;
/// The most of the stack that features see. It starts with so many empty nodes.
const SEEN: usize = 4;
/// The sums of [`Entry::leaning`] that part one register from the next.
const REGISTER_BOUNDS: [i64; 4] = [-12, -3, 3, 12];
pub const REGISTERS: usize = REGISTER_BOUNDS.len() + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Shift,
    /// The top of the stack becomes a child of the next word.
    Left,
    /// It becomes a child of the word below it.
    Right,
}

impl Move {
    pub const ALL: [Move; 3] = [Move::Shift, Move::Left, Move::Right];
}

/// The outermost child on one side.
#[derive(Clone, Copy)]
pub struct Child {
    pub class: u16,
    pub label: Label,
    /// The label of the child before it on that side.
    pub inner_label: Label,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub spelling: Spelling,
    pub entry: Entry,
    pub tag: Tag,
    /// The place of the head, or 0 for the root.
    pub head: u32,
    pub label: Label,
    pub left: Child,
    pub right: Child,
    /// A bit for each kind of child that the word has.
    pub roles: u8,
    /// The places of the nearest verb on each side, of the last noun of the next noun phrase, and of
    /// the next punctuation mark or conjunction.
    pub last_verb: u32,
    pub next_verb: u32,
    pub next_noun: u32,
    pub next_pause: u32,
}

impl Node {
    fn new(spelling: Spelling, entry: Entry) -> Node {
        let none = Child { class: 0, label: Label::Root, inner_label: Label::Root };
        Node {
            spelling,
            entry,
            tag: entry.usual_tag,
            head: NOWHERE,
            label: Label::Root,
            left: none,
            right: none,
            roles: 0,
            last_verb: NOWHERE,
            next_verb: NOWHERE,
            next_noun: NOWHERE,
            next_pause: NOWHERE,
        }
    }
}

fn role(label: Label) -> u8 {
    match label {
        Label::Nsubj | Label::Nsubjpass | Label::Csubj | Label::Csubjpass | Label::Expl => 1,
        Label::Dobj | Label::Pobj | Label::Pcomp | Label::Attr | Label::Acomp | Label::Ccomp => 2,
        Label::Auxpass => 4,
        Label::Aux | Label::Det | Label::Poss => 8,
        Label::Mark | Label::Preconj => 16,
        Label::Cc => 32,
        Label::Conj => 64,
        Label::Punct => 128,
        _ => 0,
    }
}

#[derive(Default)]
pub struct Sentence {
    nodes: Vec<Node>,
    stack: Vec<u32>,
    /// The place of the next word to shift.
    pub next: u32,
    /// The place after the last word.
    pub end: u32,
    /// From 0 for the words of a research article to the last of [`REGISTERS`] for everyday ones.
    pub register: usize,
}

impl Index<u32> for Sentence {
    type Output = Node;

    #[inline(always)]
    fn index(&self, at: u32) -> &Node {
        &self.nodes[at as usize]
    }
}

impl IndexMut<u32> for Sentence {
    #[inline(always)]
    fn index_mut(&mut self, at: u32) -> &mut Node {
        &mut self.nodes[at as usize]
    }
}

impl Sentence {
    /// Starts again with these words, each with its usual tag.
    pub fn fill(&mut self, words: impl Iterator<Item = (Spelling, Entry)>) {
        let empty = Node::new(Spelling::default(), Entry::NONE);
        self.nodes.clear();
        self.nodes.extend([empty; FIRST as usize]);
        self.nodes.extend(words.map(|(spelling, entry)| Node::new(spelling, entry)));
        (self.next, self.end) = (FIRST, self.nodes.len() as u32);
        self.nodes.extend([empty; AFTER_LAST]);
        let leaning: i64 = self.nodes.iter().map(|node| i64::from(node.entry.leaning)).sum();
        self.register = REGISTER_BOUNDS.partition_point(|&bound| bound < leaning);
        self.stack.clear();
        self.stack.extend([NOWHERE; SEEN]);
        self.look_ahead();
    }

    pub fn places(&self) -> Range<u32> {
        FIRST..self.end
    }

    /// Gives every word that needs it the tag that `choose` says, from left to right.
    #[inline(always)]
    pub fn tag(&mut self, mut choose: impl FnMut(&Sentence, u32) -> Tag) {
        let mut last_verb = NOWHERE;
        for at in self.places() {
            self[at].last_verb = last_verb;
            if !self[at].entry.is_sure {
                self[at].tag = choose(self, at);
            }
            if self[at].tag.is_verb() {
                last_verb = at;
            }
        }
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        use Tag::{Cc, Colon, Comma, Hyph, Lrb, Md, None, Rrb, Stop, Vbd, Vbp, Vbz};
        let (mut verb, mut noun, mut pause) = (self.end, self.end, self.end);
        let mut after = None;
        for at in self.places().rev() {
            let node = &mut self[at];
            let tag = node.tag;
            (node.next_verb, node.next_noun, node.next_pause) = (verb, noun, pause);
            if matches!(tag, Md | Vbd | Vbp | Vbz) {
                verb = at;
            } else if matches!(tag, Cc | Comma | Colon | Stop | Lrb | Rrb) {
                pause = at;
            } else if tag.is_noun() && !after.is_noun() && after != Hyph {
                noun = at;
            }
            after = tag;
        }
    }

    #[inline(always)]
    pub fn window<const N: usize>(&self, from: u32) -> &[Node; N] {
        self.nodes[from as usize..].first_chunk().expect("empty nodes follow the words")
    }

    /// The places at the top of the stack, the topmost last.
    #[inline(always)]
    pub fn top(&self) -> [u32; SEEN] {
        *self.stack.last_chunk().expect("empty nodes stay on the stack")
    }

    /// The places of the words on the stack.
    #[inline(always)]
    pub fn stack(&self) -> &[u32] {
        &self.stack[SEEN..]
    }

    /// The moves that may come next. If there is none, the one word on the stack is the root.
    #[inline(always)]
    fn legal_moves(&self) -> Answers {
        let (has_next, depth) = (self.next < self.end, self.stack().len());
        Answers::from(has_next) << Move::Shift as u8
            | Answers::from(has_next && depth > 0) << Move::Left as u8
            | Answers::from(depth > 1) << Move::Right as u8
    }

    /// Makes moves until the tree is whole. `choose` is asked where several are legal, and told which.
    #[inline(always)]
    pub fn parse(
        &mut self,
        mut choose: impl FnMut(&Sentence, Answers) -> Move,
        mut label: impl FnMut(&Sentence, u32) -> Label,
    ) {
        loop {
            let step = match self.legal_moves() {
                0 => return,
                legal if legal.is_power_of_two() => Move::ALL[legal.trailing_zeros() as usize],
                legal => choose(self, legal),
            };
            self.make(step, &mut label);
        }
    }

    /// Makes a legal move. `label` is asked for the label of an arc, given the place of its head.
    #[inline(always)]
    fn make(&mut self, step: Move, label: &mut impl FnMut(&Sentence, u32) -> Label) {
        let [.., below, top] = self.top();
        let head = match step {
            Move::Shift => {
                self.stack.push(self.next);
                self.next += 1;
                return;
            }
            Move::Left => self.next,
            Move::Right => below,
        };
        let label = label(self, head);
        self.stack.pop();
        (self[top].head, self[top].label) = (head, label);
        let (class, head) = (self[top].entry.coarse_class(), &mut self[head]);
        let side = if step == Move::Left { &mut head.left } else { &mut head.right };
        *side = Child { class, label, inner_label: side.label };
        head.roles |= role(label);
    }
}
