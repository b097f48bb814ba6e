//! Gives a scene the words that the corpus chose for its type, where they are true of this event.
//!
//! A user's words and a given verb always win.

use framewright_core::Slot;
use framewright_core::fold::fold;
use framewright_core::store::{Store, StoreError};

use super::event_words::{LearntUse, LearntWord, WordSource};
use super::scene::{Participant, Scene};
use crate::english::forms::missing_words;
use crate::english::verbs::{self, COPULA};
use crate::english::{WordClass, counted, indefinite_article, names};
use crate::event::roles::Class;
use crate::event::{Arg, SUBJECT, Tense};
use crate::lexicon::entity_noun::{EntityNoun, Style};
use crate::lexicon::faculty::Faculty;
use crate::lexicon::{CORRECTED, EntityType, FIRST, IN_REACTIONS, PAST, Sort, key};
use crate::model::learnt::{
    ArchivedAction, ArchivedLearnt, ArchivedLinking, ArchivedRelation, Learnt,
};
use crate::model::sections::find;

const CONVERSION: &str = "the commonest verb for what actors change";

#[derive(Clone, Copy)]
pub struct LearntWords<'m>(Option<&'m ArchivedLearnt>);

impl<'m> LearntWords<'m> {
    pub fn new(store: &'m Store) -> Result<LearntWords<'m>, StoreError> {
        store.optional_section::<Learnt>().map(LearntWords)
    }

    pub fn apply(&self, scene: &mut Scene) {
        let Some(learnt) = self.0 else { return };
        let is_free = scene.words.source != WordSource::User;
        let action = find(&learnt.functions, &scene.key)
            .and_then(|index| learnt.actions.get(index.to_native() as usize));
        let exception = find(&learnt.by_subject, &scene.key).and_then(|subjects| {
            let mut own =
                scene.event.args.iter().filter(|arg| arg.role.eq_ignore_ascii_case(SUBJECT));
            find(subjects, &key(own.next().filter(|_| own.next().is_none())?.filler.name()))
        });
        if let Some(relation) =
            exception.or(find(&learnt.relations, &scene.key)).filter(|_| is_free)
        {
            relate(scene, relation);
        } else if let Some(action) = action.filter(|_| is_free && scene.words.verb.is_none()) {
            act(scene, action, learnt);
        } else if let Some(linkings) =
            scene.words.verb.as_ref().and_then(|verb| find(&learnt.linkings, verb))
        {
            link(scene, linkings);
        }
    }
}

/// The slot of each argument that has one of two roles, if the event has both.
fn slots_of(scene: &Scene, roles: [(&str, Slot); 2]) -> Option<Vec<Option<Slot>>> {
    let slot = |arg: &Arg| roles.iter().find(|(role, _)| arg.role == *role).map(|&(_, slot)| slot);
    let slots: Vec<_> = scene.event.args.iter().map(slot).collect();
    roles.iter().all(|&(_, slot)| slots.contains(&Some(slot))).then_some(slots)
}

fn class_of(scene: &Scene, arg: &Arg) -> Option<Class> {
    scene.roles.discourse(arg).is_none().then(|| scene.roles.profile(arg, None).0.class)
}

/// "A was born in B", "The capital of A is B".
fn relate(scene: &mut Scene, relation: &ArchivedRelation) {
    let [first, second] = &relation.roles;
    let Some(slots) = slots_of(scene, [(first, Slot::Nsubj), (second, Slot::Dobj)]) else { return };
    let mut objects =
        scene.participants.iter_mut().zip(&slots).filter(|(_, slot)| **slot == Some(Slot::Dobj));
    let phrase = match objects.next() {
        Some((Participant::Entity(noun), _)) => fitted(&relation.words, noun),
        _ => relation.words.to_string(),
    };
    let words = &mut scene.words;
    if relation.is_noun {
        (words.verb, words.noun, words.traits) = (None, relation.words.to_string(), None);
    } else {
        words.set_verb(&phrase);
    }
    words.source = if relation.is_guess { WordSource::Guess } else { WordSource::Corpus };
    let lemma = if relation.lemma == COPULA { &relation.words } else { &relation.lemma };
    words.counted.insert(0, lemma.to_string());
    let evidence = format!("\"{}\", learnt from {}", relation.words, relation.evidence);
    let notes =
        [format!("{first}{FIRST}")].into_iter().chain(relation.is_past.then(|| PAST.into()));
    let word = Some(LearntWord {
        words: relation.words.to_string(),
        is_noun: relation.is_noun,
        lemma: lemma.to_string(),
        evidence: counts(&relation.evidence),
        notes: notes.collect(),
    });
    words.learnt =
        Some(LearntUse { slots, is_whole: true, introduces: false, actor: None, evidence, word });
    if relation.is_past && scene.event.tense.is_none() {
        scene.tense = Tense::Past;
    }
}

/// The evidence for a word, unless that is only the user's correction.
fn counts(evidence: &str) -> Option<String> {
    (!evidence.starts_with(CORRECTED)).then(|| evidence.to_owned())
}

/// A wording such as "have a _ engine", fitted to what fills its gap: there is one article, and a noun is
/// not said twice.
fn fitted(words: &str, filler: &mut EntityNoun) -> String {
    let Some((before, after)) = words.split_once(" _ ") else { return words.into() };
    let (verb, last) = before.rsplit_once(' ').unwrap_or((before, ""));
    let before = match last {
        "a" | "an" => format!("{verb} {}", indefinite_article(&filler.singular)),
        _ => before.into(),
    };
    if WordClass::DETERMINER.has(last) {
        filler.style = Style::Bare;
    }
    if missing_words(after, &filler.singular).is_empty() {
        before
    } else {
        format!("{before} _ {after}")
    }
}

/// "The kinase A phosphorylates B", "The oxidase A converts B into C".
fn act(scene: &mut Scene, action: &ArchivedAction, learnt: &ArchivedLearnt) {
    let event = scene.event;
    let label =
        if event.is_labelled() { event.label().into() } else { names::phrase(event.label()) };
    let with = |wanted: &[Class]| -> Vec<usize> {
        let fits = |&arg: &usize| {
            class_of(scene, &event.args[arg]).is_some_and(|own| wanted.contains(&own))
        };
        (0..event.args.len()).filter(fits).collect()
    };
    let (actors, inputs) = (with(&[Class::Actor]), with(&[Class::Input, Class::Undergoer]));
    let outputs = with(&[Class::Output]);
    let is_entity = |arg: &usize| event.args[*arg].filler.entity().is_some();
    // To call the actor a kinase is to assert the function.
    let is_asserted = !event.negated && event.modality.is_none() && !event.is_fact();
    let Some(faculty) = Faculty::of(&label).filter(|_| is_asserted) else { return };
    if actors.is_empty() || inputs.is_empty() || !actors.iter().chain(&inputs).all(is_entity) {
        return;
    }
    // What is carried comes out as it went in.
    let is_carried = |&output: &usize| {
        inputs.iter().any(|&input| event.args[input].filler == event.args[output].filler)
    };
    let has_product = !outputs.iter().all(is_carried);
    let is_own = !action.verb.is_empty() && are_targets(scene, &inputs, &faculty, action, learnt);
    // Of several reactants only one is worked on, and few verbs say what becomes of that.
    let tells_outcome = inputs.len() == 1
        && (verbs::is_modification(&action.verb)
            || verbs::traits(&action.verb).is_some_and(|traits| traits.changes));
    let is_in_reactions = action.evidence.ends_with(IN_REACTIONS);
    let (verb, source, output) = match learnt.conversion.as_ref() {
        _ if is_own && (!has_product || tells_outcome) => {
            (&action.verb, &*action.evidence, (!has_product).then_some(Slot::Dobj))
        }
        _ if is_in_reactions && has_product => {
            (&action.verb, &*action.evidence, Some(Slot::PrepInto))
        }
        Some(verb) if action.converts && has_product => (verb, CONVERSION, Some(Slot::PrepInto)),
        _ => return,
    };
    let evidence = format!("\"{verb}\"{} {source}", if source == CONVERSION { ',' } else { ':' });
    let word = Some(LearntWord {
        words: verb.to_string(),
        is_noun: false,
        lemma: verb.to_string(),
        evidence: counts(source),
        notes: Vec::from_iter(has_product.then(|| IN_REACTIONS.into())),
    });
    let mut slots = vec![None; event.args.len()];
    for (args, slot) in
        [(&actors, Some(Slot::Nsubj)), (&inputs, Some(Slot::Dobj)), (&outputs, output)]
    {
        args.iter().for_each(|&arg| slots[arg] = slot);
    }
    let kinds = match faculty.names_actor() {
        true => Some((&actors, faculty.name)),
        false => Some((&inputs, faculty.modifiers.trim_end())).filter(|_| action.names_object),
    };
    for (arg, kind) in
        kinds.into_iter().flat_map(|(args, kind)| args.iter().map(move |&arg| (arg, kind)))
    {
        if let Participant::Entity(noun) = &mut scene.participants[arg] {
            noun.introduce_as(kind, Faculty::of(kind).map_or(kind, |own| own.head));
        }
    }
    let words = &mut scene.words;
    (words.verb, words.traits, words.source) =
        (Some(verb.to_string()), verbs::traits(verb), WordSource::Corpus);
    let actor = Some(action.actor.to_string()).filter(|actor| !actor.is_empty());
    words.learnt = Some(LearntUse {
        slots,
        is_whole: false,
        introduces: faculty.names_actor(),
        actor,
        evidence,
        word,
    });
}

/// Whether a function's verb is true of all its inputs. A kinase does not phosphorylate the ATP that it
/// uses, a GTPase hydrolyzes nothing but GTP, and an acetate-CoA ligase does not join acetate alone.
fn are_targets(
    scene: &Scene,
    inputs: &[usize],
    faculty: &Faculty,
    action: &ArchivedAction,
    learnt: &ArchivedLearnt,
) -> bool {
    let symbol = faculty.head.trim_end_matches(char::is_lowercase);
    let joins = verbs::traits(&action.verb).is_some_and(|traits| traits.partner.is_some());
    if joins && faculty.head.ends_with("ase") && faculty.modifier_words().count() > inputs.len() {
        return false;
    }
    inputs.iter().map(|&arg| &scene.event.args[arg]).all(|arg| {
        let name = fold(names::without_charge(arg.label()));
        let is_named = format!(" {} ", fold(faculty.modifiers)).contains(&format!(" {name} "))
            || name == fold(symbol);
        let is_cofactor = learnt.cofactors.binary_search_by(|own| own.as_str().cmp(&name)).is_ok();
        let is_gene_product = match EntityType::of(arg.class.as_deref()).sort {
            Sort::Symbol => true,
            _ => arg.class.is_none() && !arg.label().starts_with(char::is_lowercase),
        };
        let is_substrate =
            if is_gene_product { !action.is_only_of_chemicals } else { inputs.len() == 1 };
        is_named || symbol.is_empty() && !is_cofactor && is_substrate
    })
}

/// "B depends on A", where the roles alone would make A the subject.
fn link(scene: &mut Scene, linkings: &[ArchivedLinking]) {
    let args = &scene.event.args;
    let acts = |arg: &Arg| class_of(scene, arg).is_some_and(Class::acts);
    let found = linkings.iter().find_map(|own| {
        let slots =
            slots_of(scene, [(&own.subject, Slot::Nsubj), (&own.other, (&own.slot).into())])?;
        let fits = |(arg, slot): (&Arg, &Option<Slot>)| match slot {
            Some(Slot::Nsubj) => {
                !acts(arg) && !scene.roles.is_users(arg) && class_of(scene, arg).is_some()
            }
            Some(_) => acts(arg) && !scene.roles.is_users(arg),
            None => !acts(arg),
        };
        args.iter().zip(&slots).all(fits).then_some((own, slots))
    });
    // A verb that controls its object has the same direction everywhere.
    let may_turn = scene.words.traits.is_none_or(|traits| traits.control.is_none());
    if let Some((own, slots)) = found.filter(|_| may_turn && scene.event.verb.is_some()) {
        let evidence =
            format!("{} as the subject, learnt from {}", own.subject, counted(own.pairs, "pair"));
        scene.words.learnt = Some(LearntUse {
            slots,
            is_whole: false,
            introduces: false,
            actor: None,
            evidence,
            word: None,
        });
    }
}
