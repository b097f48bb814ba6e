//! Learns what the actor of each function does to its input: a kinase phosphorylates it.
//!
//! A function's label, synonyms and definition propose verbs, and so do those of its ancestors. The
//! corpus says what such actors do. A verb on which two of these agree beats one that has a single
//! witness, and after that the nearest class wins.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use framewright_core::Slot;
use framewright_core::fold::fold;
use framewright_pipeline::Counts;

use super::actors::{Actors, Deeds};
use super::definitions::{Opening, reactants};
use super::kinship;
use super::thresholds::*;
use crate::english::{counted, names, verbs};
use crate::kb::knowledge_base::Kb;
use crate::lexicon::faculty::{Faculty, is_doer};
use crate::lexicon::key;
use crate::lexicon::merge::Lexicon;
use crate::lexicon::merge::sought::{Function, functions};
use crate::model::learnt::{Action, Learnt};

/// The functions below a class for which its verb holds too.
#[derive(Clone, PartialEq)]
enum Reach {
    /// All, since its own name says the verb.
    All,
    /// Those whose head ends in its own, since other kinds may do something else.
    Namesakes,
    /// Those whose label has this word.
    Word(String),
}

#[derive(Clone)]
struct Proposal {
    verb: String,
    /// Whether it has two witnesses.
    is_confirmed: bool,
    reach: Reach,
    /// The actor under which the corpus has it.
    actor: Option<String>,
}

struct Learner<'l> {
    actors: Actors<'l>,
    conversion: Option<&'l str>,
    /// The verbs that definitions put before another action, such as "catalyze".
    light_verbs: BTreeSet<String>,
    /// By head, the modifiers that it has in any label.
    modifiers: BTreeMap<String, BTreeSet<String>>,
    /// By actor, the verb that it is known for.
    leaders: BTreeMap<&'l str, &'l str>,
    /// By verb, the actor that has most of its clauses.
    owners: BTreeMap<&'l str, &'l str>,
}

pub fn learn(kb: &Kb, lexicon: &Lexicon, counts: &Counts, learnt: &mut Learnt) {
    let (functions, actors) = (functions(kb), Actors::new(counts));
    let conversion = actors.conversion();
    let (light_verbs, modifiers, leaders, owners) = Default::default();
    let mut learner = Learner { actors, conversion, light_verbs, modifiers, leaders, owners };
    let mut readings = BTreeMap::new();
    for (&name, function) in &functions {
        let Some(faculty) = Faculty::of(&function.label) else { continue };
        let opening = Opening::of(function.definition.unwrap_or_default());
        learner.light_verbs.extend(opening.verbs.iter().rev().skip(1).cloned());
        let modifiers = learner.modifiers.entry(faculty.head.to_lowercase()).or_default();
        modifiers.extend(faculty.modifier_words());
        readings.insert(name, (function, faculty, opening));
    }
    learner.find_leaders();
    let proposals: BTreeMap<&str, Vec<Proposal>> = (readings.iter())
        .map(|(&name, (function, faculty, opening))| {
            (name, learner.proposals(function, faculty, opening))
        })
        .collect();
    let doers: BTreeSet<&str> = (readings.values())
        .filter(|(_, faculty, _)| faculty.is_marked && faculty.names_actor())
        .map(|(_, faculty, _)| faculty.head)
        .collect();

    learnt.cofactors = cofactors(functions.values().filter_map(|function| function.definition));
    // Its equation has only a fuel, so the chemistry of its ancestors is not what it does to its input.
    let is_driven = |name: &&str| {
        let is_cofactor =
            |name: &str| learnt.cofactors.binary_search(&fold(names::without_charge(name))).is_ok();
        functions
            .get(name)
            .and_then(|own| reactants(own.definition?))
            .is_some_and(|mut own| own.all(is_cofactor))
    };

    let (mut indices, mut by_key) = (BTreeMap::new(), BTreeMap::new());
    for (&name, (function, faculty, _)) in &readings {
        let has_own_verb = !proposals[name].is_empty();
        let lineage = function
            .lineage
            .iter()
            .filter_map(|&own| Some((&readings.get(own)?.1, &proposals[own])));
        let inherited = lineage.enumerate().flat_map(|(distance, (ancestor, proposals))| {
            let reaches = move |proposal: &&Proposal| {
                distance == 0 || proposal.reaches(ancestor, faculty, has_own_verb)
            };
            proposals.iter().filter(reaches).map(move |proposal| (ancestor, proposal))
        });
        let is_borrowed = |&(ancestor, proposal): &(&Faculty, &Proposal)| {
            !faculty.head.ends_with(ancestor.head)
                && !faculty.head.starts_with(char::is_uppercase)
                && verbs::traits(&proposal.verb).is_some_and(|traits| traits.changes)
        };
        let is_driven = function.lineage.iter().any(is_driven);
        let best = inherited
            .filter(|own| !is_driven || !is_borrowed(own))
            .min_by_key(|(_, proposal)| !proposal.is_confirmed);
        let mut action = best.map_or_else(Action::default, |(ancestor, proposal)| {
            learner.action(proposal, (ancestor.name != faculty.name).then_some(ancestor.name))
        });
        action.is_only_of_chemicals = best.as_ref().is_some_and(is_borrowed);
        let row = lexicon.corrections.get(&key(name));
        if let Some(row) = row.filter(|row| row.verb != action.verb || row.is_in_reactions) {
            action =
                Action { verb: row.verb.clone(), evidence: row.evidence(), ..Action::default() };
        }
        action.converts = conversion.is_some()
            && !row.is_some_and(|row| row.is_empty())
            && kinship::enzyme_stem(faculty.head).is_some()
            && function.definition.is_none_or(|text| reactants(text).is_some());
        action.names_object = faculty
            .modifiers
            .split(' ')
            .rev()
            .find(|word| !word.is_empty())
            .is_some_and(|word| doers.contains(word));
        if action.converts || !action.verb.is_empty() {
            let next = indices.len() as u32;
            by_key.insert(key(name), *indices.entry(action).or_insert(next));
        }
    }
    let mut actions = Vec::from_iter(indices);
    actions.sort_by_key(|&(_, index)| index);
    learnt.actions = actions.into_iter().map(|(action, _)| action).collect();
    learnt.functions = by_key.into_iter().collect();
    learnt.conversion = conversion.map(String::from);
}

impl Proposal {
    fn reaches(&self, ancestor: &Faculty, heir: &Faculty, has_own_verb: bool) -> bool {
        match &self.reach {
            // "ATP hydrolysis" has its object in its name.
            _ if !heir.names_actor() && heir.head != ancestor.head => false,
            // "GTPase" has the thing that it changes in its name.
            _ if heir.head.starts_with(char::is_uppercase) => {
                verbs::traits(&self.verb).is_some_and(|traits| traits.changes)
            }
            // A reductase that pumps protons does not transport its substrate.
            Reach::All if has_own_verb && kinship::enzyme_stem(ancestor.head).is_none() => {
                kinship::enzyme_stem(heir.head).is_none()
            }
            Reach::All => true,
            Reach::Namesakes => heir.head.ends_with(ancestor.head),
            // An acyl-protein hydrolase has the word, but a verb of its own.
            Reach::Word(_) if has_own_verb => false,
            Reach::Word(word) => {
                heir.head.starts_with(word) || heir.modifier_words().any(|own| own == *word)
            }
        }
    }
}

impl<'l> Learner<'l> {
    /// The verbs that one class speaks for, the best first.
    fn proposals(
        &self,
        function: &Function,
        faculty: &Faculty,
        opening: &Opening,
    ) -> Vec<Proposal> {
        let (head, actors) = (faculty.head, function.actors());
        let stem = kinship::enzyme_stem(head);
        let fits = |verb: &str| self.takes_input(verb, head);
        let witness = |verb: &str, least: u64| {
            let confirms = |actor: &&String| {
                let deeds = self.actors.deeds.get(actor.as_str());
                deeds.is_some_and(|own| {
                    own.count(verb) >= least && own.share(verb) >= CONFIRMING_SHARE
                })
            };
            actors.iter().find(confirms).cloned()
        };
        let defined = opening.verbs.last().filter(|verb| {
            opening.preposition.is_none()
                || verbs::traits(verb).is_some_and(|own| own.partner == Some(Slot::Dobj))
        });
        let mut all = Vec::new();
        let mut propose = |verb: &str, is_sure: bool, reach: Reach, actor: Option<String>| {
            let is_confirmed = is_sure || actor.is_some();
            all.push(Proposal { verb: verb.into(), is_confirmed, reach, actor });
        };

        for verb in kinship::of_doer(head).iter().filter(|verb| fits(verb)) {
            let is_sure = !faculty.names_actor() || defined == Some(verb) || has_control(verb);
            if is_sure || witness(verb, 1).is_some() {
                propose(verb, true, Reach::All, witness(verb, 1));
            }
        }
        for verb in stem.map(kinship::of_stem).unwrap_or_default().iter().filter(|verb| fits(verb))
        {
            let is_telling = stem.is_some_and(|stem| stem.len() >= TELLING_STEM)
                && self.owners.get(&**verb).is_none_or(|owner| *owner == head);
            // An enzyme may be named for what it breaks, but not with a verb that undoes.
            let undoes =
                verb.strip_prefix("de").is_some_and(|rest| self.actors.is_transitive(rest));
            if is_telling || witness(verb, 1).is_some() {
                propose(verb, undoes || defined == Some(verb), Reach::All, witness(verb, 1));
            }
        }
        if let Some(verb) = stem.and_then(kinship::of_removal) {
            propose(&verb, true, Reach::All, witness(&verb, 1));
        }
        // An enzyme that moves a group attaches that to its input.
        let moves = |verb: &String| self.actors.is_moving(verb);
        let of_head = stem
            .and_then(kinship::split_at_group)
            .filter(|(_, rest)| kinship::of_stem(rest).iter().any(moves));
        let of_definition = opening.moved.as_deref().filter(|group| {
            stem.is_some()
                && defined.is_some_and(moves)
                && faculty.name.to_lowercase().contains(group)
        });
        let groups =
            [of_head.map(|(group, _)| (group, true)), of_definition.map(|group| (group, false))];
        for (group, is_sure) in groups.into_iter().flatten() {
            if let Some(verb) = kinship::of_group(group).filter(|verb| is_sure || fits(verb)) {
                propose(&verb, true, Reach::Word(group.into()), witness(&verb, 1));
            }
        }
        let deeds = actors.iter().filter_map(|actor| self.actors.deeds.get(actor.as_str()));
        let seen: BTreeSet<&str> =
            deeds.flat_map(Deeds::usual).map(|(verb, _)| verb).filter(|verb| fits(verb)).collect();
        for &verb in &seen {
            let modifier = faculty.modifier_words().find(|word| kinship::names(word, verb));
            if stem.is_some() && verbs::is_modification(verb) && kinship::opens_with(head, verb) {
                witness(verb, 1)
                    .into_iter()
                    .for_each(|actor| propose(verb, true, Reach::Namesakes, Some(actor)));
            } else if let Some((word, actor)) = modifier.zip(witness(verb, LEAST_CLAUSES))
                && !has_control(verb)
                && !faculty.name.contains(&format!("{word}-"))
            {
                propose(verb, true, Reach::Word(word), Some(actor));
            }
        }
        if let Some((actor, verb)) =
            actors.iter().find_map(|actor| self.leaders.get_key_value(&**actor))
        {
            propose(verb, true, Reach::Namesakes, Some(actor.to_string()));
        }
        // A definition gives the sign, and the corpus the verb that has it.
        if let Some(sign) = opening.verbs.first().and_then(|verb| sign_of(verb)) {
            let signed = seen.iter().filter(|verb| sign_of(verb) == Some(sign));
            let confirmed = signed.filter_map(|&verb| Some((verb, witness(verb, LEAST_CLAUSES)?)));
            let best = confirmed.min_by_key(|(verb, actor)| {
                let place = actors.iter().position(|own| own == actor);
                (place, Reverse(self.actors.deeds[actor.as_str()].count(verb)))
            });
            best.into_iter()
                .for_each(|(verb, actor)| propose(verb, true, Reach::Namesakes, Some(actor)));
        }
        // The object in a definition is the input only where the verb changes or joins that.
        let is_of_input = |verb: &&String| {
            let traits = verbs::traits(verb).unwrap_or_default();
            traits.changes || traits.partner == Some(Slot::Dobj) || verbs::is_modification(verb)
        };
        if let Some(verb) =
            defined.filter(is_of_input).filter(|verb| fits(verb) && faculty.names_actor())
        {
            propose(verb, false, Reach::Namesakes, witness(verb, 1));
        }
        all
    }

    /// Whether a verb's object can be what an actor starts from. What an enzyme moves is a chemical
    /// group, and not the input that it works on.
    fn takes_input(&self, verb: &str, actor: &str) -> bool {
        let is_object = || {
            let traits = verbs::traits(kinship::respelt(verb)).unwrap_or_default();
            !traits.creates && !traits.intransitive
        };
        self.actors.is_transitive(verb)
            && self.conversion != Some(verb)
            && !(kinship::enzyme_stem(actor).is_some() && self.actors.is_moving(verb))
            && is_object()
    }

    fn find_leaders(&mut self) {
        for (&actor, deeds) in self.actors.deeds.iter().filter(|(actor, _)| !actor.contains(' ')) {
            let is_owned = |&(verb, count): &(&str, u64)| {
                count >= LEADING_CLAUSES && 2 * count > self.actors.all.count(verb)
            };
            self.owners.extend(deeds.usual().filter(is_owned).map(|(verb, _)| (verb, actor)));
        }
        let actors = self.actors.deeds.keys();
        self.leaders = actors.filter_map(|&actor| Some((actor, self.leader(actor)?))).collect();
    }

    /// The verb that an actor is known for, though the KB does not propose it. It has no sign, and is
    /// not the mark of one kind of that actor, as "ubiquitinate" is of a ubiquitin ligase.
    fn leader(&self, actor: &str) -> Option<&'l str> {
        let deeds = self.actors.deeds.get(actor).filter(|deeds| deeds.total >= LEADING_CLAUSES)?;
        // A tag or a template is too many other things in a corpus.
        let head = actor.rsplit(' ').next().filter(|head| is_doer(head))?;
        let modifiers = self.modifiers.get(head);
        let is_of_kind = |word: &str, verb: &str| {
            let kind = self.actors.deeds.get(&*format!("{word} {actor}"));
            kind.is_some_and(|kind| 2 * kind.count(verb) > deeds.count(verb))
        };
        let is_free = |verb: &str| {
            (verbs::traits(verb).is_some() || verbs::is_modification(verb))
                && !has_control(verb)
                && !self.light_verbs.contains(verb)
                && !self.actors.is_general(verb, head)
                && !modifiers
                    .into_iter()
                    .flatten()
                    .any(|word| kinship::names(word, verb) || is_of_kind(word, verb))
        };
        let rivals =
            deeds.usual().filter(|(verb, _)| is_free(verb) && self.takes_input(verb, actor));
        let mut ranked: Vec<(f64, &str)> = rivals
            .map(|(verb, count)| (count as f64 * self.actors.lift(actor, verb).ln(), verb))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let &(weight, verb) = ranked.first()?;
        let leads = deeds.count(verb) >= LEADING_CLAUSES
            && deeds.share(verb) >= LEADING_SHARE
            && self.actors.lift(actor, verb) >= LEADING_LIFT
            && ranked.get(1).is_none_or(|(next, _)| weight >= CLEAR_LEAD * next);
        leads.then_some(verb)
    }

    fn action(&self, proposal: &Proposal, ancestor: Option<&str>) -> Action {
        let Proposal { verb, actor, .. } = proposal;
        let counts = match actor.as_deref().map(|actor| (actor, &self.actors.deeds[actor])) {
            Some((actor, deeds)) => {
                format!(
                    "{} of {} of {actor} as an actor",
                    deeds.count(verb),
                    counted(deeds.total, "clause")
                )
            }
            None => format!("proposed by the KB, {}", counted(self.actors.clauses(verb), "clause")),
        };
        let back_off = ancestor.map(|name| format!(", backed off to {name}")).unwrap_or_default();
        let actor = actor.clone().unwrap_or_default();
        Action { verb: verb.clone(), actor, evidence: counts + &back_off, ..Action::default() }
    }
}

/// Whether a verb raises, lowers or otherwise controls its object. To reduce a compound is to change it.
fn sign_of(verb: &str) -> Option<i8> {
    verbs::traits(verb).filter(|traits| !traits.changes)?.control
}

fn has_control(verb: &str) -> bool {
    sign_of(verb).is_some()
}

fn cofactors<'d>(definitions: impl Iterator<Item = &'d str>) -> Vec<String> {
    let (mut uses, mut reactions) = (BTreeMap::<String, usize>::new(), 0);
    for names in definitions.filter_map(reactants) {
        reactions += 1;
        let names: BTreeSet<String> = names.map(|name| fold(names::without_charge(name))).collect();
        names.into_iter().for_each(|name| *uses.entry(name).or_default() += 1);
    }
    let least = COFACTOR_REACTIONS.max((COFACTOR_SHARE * f64::from(reactions)) as usize);
    uses.into_iter().filter(|&(_, count)| count >= least).map(|(name, _)| name).collect()
}
