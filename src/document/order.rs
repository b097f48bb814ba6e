//! Puts the nodes of a graph in the order of a story: causes before effects, one branch at a time.
//!
//! Only an arc that closes a cycle runs backwards. No step recurses, so a chain may have any length.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use framewright_core::sort::SharedSort;

#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    /// The source says that the one feeds or precedes the other.
    Flow,
    /// The source says that the one controls the other.
    Control,
    /// The one mentions what the other starts from. It yields to what the source says.
    Shared,
    /// The one is told before the other, but does not lead to it.
    Background,
}

#[derive(Clone, Copy)]
pub struct Arc {
    pub from: usize,
    pub to: usize,
    pub tie: Tie,
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// How good a start of a cycle it is, if nothing flows into that.
    pub merit: usize,
    /// Stories with the same theme are told together.
    pub theme: usize,
}

pub struct Order {
    pub nodes: Vec<usize>,
    /// The ends of each arc of the source that closes a cycle, and whether that cycle is all flow.
    pub closing: HashMap<(usize, usize), bool>,
}

type Neighbours = Vec<Vec<usize>>;

impl Tie {
    fn is_stated(self) -> bool {
        matches!(self, Tie::Flow | Tie::Control)
    }
}

fn neighbours(count: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Neighbours {
    let mut all = vec![Vec::new(); count];
    pairs.for_each(|(from, to)| all[from].push(to));
    for own in &mut all {
        own.sort_unstable();
        own.dedup();
    }
    all
}

/// Each node after all that a depth-first search finds below it, with the root of that search.
fn postorder(next: &Neighbours, roots: impl Iterator<Item = usize>) -> Vec<(usize, usize)> {
    let (mut is_seen, mut order, mut path) = (vec![false; next.len()], Vec::new(), Vec::new());
    for root in roots {
        if !std::mem::replace(&mut is_seen[root], true) {
            path.push((root, next[root].iter()));
        }
        while let Some((node, rest)) = path.last_mut() {
            match rest.find(|&&other| !std::mem::replace(&mut is_seen[other], true)) {
                Some(&other) => path.push((other, next[other].iter())),
                None => {
                    order.push((*node, root));
                    path.pop();
                }
            }
        }
    }
    order
}

/// The strongly connected component of each node, by Kosaraju's method. No arc leads to a lower number.
fn components(count: usize, arcs: &[Arc]) -> Vec<usize> {
    let after = neighbours(count, arcs.iter().map(|arc| (arc.from, arc.to)));
    let before = neighbours(count, arcs.iter().map(|arc| (arc.to, arc.from)));
    let found =
        postorder(&before, postorder(&after, 0..count).into_iter().rev().map(|(node, _)| node));
    let mut component = vec![0; count];
    for (number, members) in found.chunk_by(|a, b| a.1 == b.1).enumerate() {
        members.iter().for_each(|&(node, _)| component[node] = number);
    }
    component
}

/// The node at which each component starts, the last component first. A cycle starts where something
/// flows into it, and not at one of two parallel steps.
fn starts(nodes: &[Node], arcs: &[Arc], component: &[usize]) -> Vec<usize> {
    let count = nodes.len();
    let (inner, outer): (Vec<&Arc>, Vec<&Arc>) =
        arcs.iter().partition(|arc| component[arc.from] == component[arc.to]);
    let entered: HashSet<usize> = outer.iter().map(|arc| arc.to).collect();
    let fed: HashSet<usize> = outer
        .iter()
        .filter(|arc| matches!(arc.tie, Tie::Flow | Tie::Shared))
        .map(|arc| arc.to)
        .collect();
    let forks = neighbours(
        count,
        inner.iter().filter(|arc| arc.tie == Tie::Flow).map(|arc| (arc.from, arc.to)),
    );
    let parallel: HashSet<usize> =
        forks.into_iter().filter(|own| own.len() > 1).flatten().collect();
    let mut starts: Vec<usize> = (0..count).collect();
    starts.order_by_key(|node| {
        let merit = (
            fed.contains(node),
            !parallel.contains(node),
            nodes[*node].merit,
            entered.contains(node),
        );
        Reverse((component[*node], merit))
    });
    starts.dedup_by_key(|node| component[*node]);
    starts
}

/// Where the graph leaves a choice, the node with the lower number comes first.
pub fn order(nodes: &[Node], mut arcs: Vec<Arc>) -> Order {
    let count = nodes.len();
    arcs.retain(|arc| arc.from != arc.to);
    let component = components(count, &arcs);
    let is_inner = |arc: &Arc| component[arc.from] == component[arc.to];
    let stated: HashSet<usize> = arcs
        .iter()
        .filter(|arc| is_inner(arc) && arc.tie.is_stated())
        .map(|arc| component[arc.to])
        .collect();
    arcs.retain(|arc| {
        arc.tie.is_stated()
            || !is_inner(arc)
            || arc.tie == Tie::Shared && !stated.contains(&component[arc.to])
    });

    let component = components(count, &arcs);
    let after = neighbours(count, arcs.iter().map(|arc| (arc.from, arc.to)));
    let finished = postorder(&after, starts(nodes, &arcs, &component).into_iter());
    let mut rank = vec![0; count];
    finished.iter().enumerate().for_each(|(index, &(node, _))| rank[node] = index);
    let controlled: HashSet<usize> = (arcs.iter())
        .filter(|arc| arc.tie == Tie::Control && component[arc.from] == component[arc.to])
        .map(|arc| component[arc.to])
        .collect();
    let closing = (arcs.extract_if(.., |arc| rank[arc.to] > rank[arc.from]))
        .filter(|arc| arc.tie.is_stated())
        .map(|arc| ((arc.from, arc.to), !controlled.contains(&component[arc.to])))
        .collect();
    Order { nodes: tell(nodes, &arcs, finished.into_iter().map(|(node, _)| node)), closing }
}

/// Walks an acyclic graph, whose nodes come `upwards` from the last effects. The longest story comes
/// first, a short branch before the main line, and a side cause just before its effect.
fn tell(nodes: &[Node], arcs: &[Arc], upwards: impl Iterator<Item = usize>) -> Vec<usize> {
    let count = nodes.len();
    let leading = || arcs.iter().filter(|arc| arc.tie != Tie::Background);
    let mut after = neighbours(count, leading().map(|arc| (arc.from, arc.to)));
    let mut before = neighbours(count, arcs.iter().map(|arc| (arc.to, arc.from)));
    let is_led_to: HashSet<usize> = leading().map(|arc| arc.to).collect();
    let (mut height, mut theme_height) = (vec![0; count], HashMap::<usize, usize>::default());
    for node in upwards {
        after[node].order_by_key(|&other| Reverse((height[other], other)));
        height[node] = after[node].first().map_or(0, |&other| height[other] + 1);
        before[node].order_by_key(|other| (is_led_to.contains(other), Reverse(*other)));
        let greatest = theme_height.entry(nodes[node].theme).or_default();
        *greatest = height[node].max(*greatest);
    }
    let mut wanted: Vec<usize> = (0..count).filter(|node| !is_led_to.contains(node)).collect();
    wanted.order_by_key(|&node| {
        let theme = nodes[node].theme;
        (theme_height[&theme], Reverse(theme), height[node], Reverse(node))
    });
    let (mut is_told, mut told) = (vec![false; count], Vec::with_capacity(count));
    while let Some(node) = wanted.pop() {
        while before[node].pop_if(|cause| is_told[*cause]).is_some() {}
        if is_told[node] {
            continue;
        } else if let Some(&cause) = before[node].last() {
            wanted.extend([node, cause]);
        } else {
            is_told[node] = true;
            told.push(node);
            wanted.extend(&after[node]);
        }
    }
    told
}
