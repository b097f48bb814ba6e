//! Finds the arguments that are said outside the frame.

use crate::event::Arg;
use crate::event::roles::{self, Class};
use crate::generate::plan::{DiscourseRelation, Predicate};
use crate::generate::scene::Scene;

/// Adds the arguments of one role to the relations, or gives them back if the role needs a slot.
pub fn relate(
    scene: &Scene,
    args: Vec<usize>,
    relations: &mut Vec<DiscourseRelation>,
) -> Option<Vec<usize>> {
    let Some(predicate) = predicate(scene, args[0]) else { return Some(args) };
    match relations.iter_mut().find(|own| scene.say_the_same(own.predicate, predicate)) {
        Some(relation) => relation.args.extend(args),
        None => relations.push(DiscourseRelation { predicate, args }),
    }
    None
}

fn predicate(scene: &Scene, index: usize) -> Option<Predicate> {
    let acts_on = || {
        is_worked_on(scene, index)
            && !scene.roles.is_users(&scene.event.args[index])
            && !scene.event.args.iter().any(|arg| scene.roles.profile(arg, None).0.class.acts())
    };
    let own = Some(Predicate::Role(index))
        .filter(|&own| scene.words_of(own).is_some() && scene.own_profile(index).is_none());
    let predicate = own.or_else(|| acts_on().then_some(Predicate::ActsOn(index)))?;
    // What does not happen regulates nothing, so there a relation is a phrase inside the denial.
    (!scene.event.negated || !scene.words_of(predicate)?.is_verb()).then_some(predicate)
}

/// Whether an argument is what a labelled event works on and makes nothing else of, as a kinase's
/// target or a carrier's cargo is. "Using" would make it a fuel. It is also the undergoer of a label
/// that is kept whole, since a proton does not undergo the acidification that moves it.
pub fn is_worked_on(scene: &Scene, index: usize) -> bool {
    let args = &scene.event.args;
    let of_class = |class| {
        let is_of_class = move |arg: &&Arg| {
            roles::shipped_for(arg)
                .is_some_and(|role| role.profile.class == class && role.profile == *class.profile())
        };
        args.iter().filter(is_of_class)
    };
    let is_input = |arg: &Arg| {
        of_class(Class::Input)
            .any(|input| (&input.filler, input.label()) == (&arg.filler, arg.label()))
    };
    let is_whole = scene.event.words.as_ref().is_some_and(|words| words.core.is_none());
    let undergoes =
        roles::shipped_for(&args[index]).is_some_and(|role| role.profile.class == Class::Undergoer);
    scene.event.is_labelled()
        && !scene.event.is_fact()
        && scene.words.verb.is_none()
        && (is_whole && undergoes
            || of_class(Class::Input)
                .chain(of_class(Class::Output))
                .any(|arg| arg.role == args[index].role)
                && of_class(Class::Output).all(is_input))
}
