//! The order in which the items of a group are told.
//!
//! The relations of the source decide what they can. Beyond those, an event that makes or mentions a
//! thing comes before the events that start from it, and the events of one subject stay together.

use foldhash::{HashMap, HashSet};

use super::content::{Content, acts, class_of, is_causal, is_change, is_stated};
use super::order::{Arc, Node, Tie, order};
use crate::event::roles::{self, Class};
use crate::event::{Arg, Event, Relation};

/// What more reactions than this use or make is a currency, such as ATP, and does not tie them.
const MOST_REACTIONS: usize = 4;

pub struct Outline {
    /// The items of a block have one subject and no relations, and so may be told in any order.
    pub blocks: Vec<Vec<usize>>,
    /// The ends of each edge that closes a cycle, and whether that cycle is all flow.
    pub closing: HashMap<(usize, usize), bool>,
}

/// The names of the entities that an event starts from, and of those that it leads to.
pub fn ends(event: &Event) -> (Vec<&str>, Vec<&str>) {
    let (is_change, has_actor) = (is_change(event), event.args.iter().any(|arg| acts(arg, event)));
    let (mut taken, mut given) = (Vec::new(), Vec::new());
    for arg in &event.args {
        let (Some(name), class) = (arg.filler.entity(), class_of(arg, event)) else { continue };
        match class {
            Some(Class::Output) => given.push(name),
            Some(class) if class.is_location() => {}
            // What activates an event comes before it.
            _ if roles::shipped_for(arg)
                .and_then(|role| role.clause)
                .is_some_and(|words| words.ends_with(" by")) =>
            {
                taken.push(name)
            }
            None if is_change => {}
            _ if is_change || !has_actor || acts(arg, event) => taken.push(name),
            _ => given.push(name),
        }
    }
    (taken, given)
}

impl Outline {
    pub fn new(content: &Content) -> Outline {
        let count = content.items.len();
        let mut arcs = Vec::new();
        for edge in &content.edges {
            let (from, to) = (edge.from, edge.to);
            arcs.push(match edge.relation {
                Relation::PartOf => Arc { from: to, to: from, tie: Tie::Background },
                relation if !is_causal(relation) && relation != Relation::Precedes => continue,
                // What is denied or in doubt closes no cycle.
                _ if edge
                    .stated_by
                    .is_some_and(|(teller, _)| !is_stated(content.event(teller))) =>
                {
                    Arc { from, to, tie: Tie::Shared }
                }
                Relation::ProvidesInputFor | Relation::Precedes => Arc { from, to, tie: Tie::Flow },
                _ => Arc { from, to, tie: Tie::Control },
            });
        }
        let related: HashSet<usize> = arcs.iter().flat_map(|arc| [arc.from, arc.to]).collect();
        let caused: HashSet<usize> =
            arcs.iter().filter(|arc| arc.tie != Tie::Background).map(|arc| arc.to).collect();
        let all_ends: Vec<_> = (0..count).map(|item| ends(content.event(item))).collect();
        // By entity, how many reactions use it and how many make it.
        let mut reactions: HashMap<&str, [usize; 2]> = HashMap::default();
        for (taken, given) in
            (0..count).filter(|&item| is_change(content.event(item))).map(|item| &all_ends[item])
        {
            for (side, names) in [taken, given].into_iter().enumerate() {
                HashSet::from_iter(names)
                    .into_iter()
                    .for_each(|name| reactions.entry(name).or_default()[side] += 1);
            }
        }

        // The first item of a block is its node. The nodes of entities come after all items.
        let (mut nodes, mut blocks) = (vec![Node::default(); count], vec![Vec::new(); count]);
        let (mut subjects, mut entities, mut themes) =
            (HashMap::default(), HashMap::default(), HashMap::default());
        let mut free = HashSet::default();
        for (item, (taken, given)) in all_ends.iter().enumerate() {
            let event = content.event(item);
            let is_free = !related.contains(&item)
                && !is_change(event)
                && !event.args.iter().any(roles::is_enabler);
            let node = if is_free && !taken.is_empty() {
                *subjects.entry(taken).or_insert(item)
            } else {
                item
            };
            blocks[node].push(item);
            free.extend(is_free.then_some(node));
            let is_fresh =
                |arg| !acts(arg, event) && reactions.get(arg.filler.name()) == Some(&[1, 0]);
            nodes[node].merit += usize::from(is_free || event.args.iter().any(is_fresh));
            let whole = event.args.iter().find(|arg| is_whole(arg)).map(|arg| arg.filler.name());
            let next = themes.len();
            nodes[node].theme = *themes.entry(whole).or_insert(next);
            // A carrier leads to its cargo, and does not wait for it.
            let taken = taken
                .iter()
                .filter(|name| !caused.contains(&item) && !given.contains(name))
                .map(|name| (name, true));
            for (name, is_taken) in taken.chain(given.iter().map(|name| (name, false))) {
                if reactions.get(name).is_none_or(|[used, made]| used + made <= MOST_REACTIONS) {
                    let next = count + entities.len();
                    let entity = *entities.entry(name).or_insert(next);
                    let (from, to) = if is_taken { (entity, node) } else { (node, entity) };
                    arcs.push(Arc { from, to, tie: Tie::Shared });
                }
            }
        }
        // An entity that nothing leads to starts no story. One that leads nowhere only brings together the
        // subjects that mention it, so that they may share a sentence.
        let given: HashSet<usize> = arcs.iter().map(|arc| arc.to).collect();
        let taken: HashSet<usize> = arcs.iter().map(|arc| arc.from).collect();
        arcs.retain(|arc| {
            (arc.from < count || given.contains(&arc.from))
                && (arc.to < count || taken.contains(&arc.to) || free.contains(&arc.from))
        });
        nodes.resize(count + entities.len(), Node { merit: 0, theme: usize::MAX });
        let order = order(&nodes, arcs);
        let told =
            order.nodes.into_iter().filter_map(|node| blocks.get_mut(node).map(std::mem::take));
        Outline { blocks: told.filter(|block| !block.is_empty()).collect(), closing: order.closing }
    }
}

/// Whether an argument is what its event is part of.
pub fn is_whole(arg: &Arg) -> bool {
    roles::shipped_for(arg).is_some_and(|role| role.label == "part of")
        && arg.words.clause.is_none()
}
