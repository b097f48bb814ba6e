//! Finds what is known of an argument's role: its profile, or the words that say it as a link.

use std::borrow::Cow;

use rkyv::rancor::Failure;

use super::Blend;
use crate::generate::scene::Scene;
use crate::kb::Arg;
use crate::model::sections::{find, find_in};
use crate::roles::{self, ArchivedProfile, Class, Origin, Profile};

/// How an event with no verb and no actor relates to its inputs.
const ACT_ON: &str = "act on";

impl<'m> Blend<'m> {
    /// The profile of an argument's role, for one event type if that is given.
    pub fn profile(&self, arg: &Arg, event: Option<&str>) -> (Cow<'static, Profile>, Origin) {
        let owned = |profile| rkyv::deserialize::<Profile, Failure>(profile).ok().map(Cow::Owned);
        let shipped = || roles::shipped_for(arg).map(|role| Cow::Borrowed(&role.profile));
        let learnt = || {
            let learnt = find(&self.roles.learnt, &arg.role)?;
            Some(event.and_then(|event| find(&learnt.by_event, event)).unwrap_or(&learnt.profile))
        };
        let found = (self
            .users(arg)
            .and_then(|(_, profile)| owned(profile))
            .zip(Some(Origin::User)))
        .or_else(|| shipped().zip(Some(Origin::Shipped)))
        .or_else(|| roles::hinted(arg.role_label()).map(Cow::Owned).zip(Some(Origin::Label)))
        .or_else(|| learnt().and_then(owned).zip(Some(Origin::Corpus)));
        found.unwrap_or((Cow::Borrowed(Class::Other.profile()), Origin::Unknown))
    }

    /// The user's profile, with the key that it was found by.
    fn users(&self, arg: &Arg) -> Option<(String, &'m ArchivedProfile)> {
        if self.roles.user.is_empty() {
            return None;
        }
        roles::keys_for(arg).find_map(|key| find(&self.roles.user, &key).map(|found| (key, found)))
    }

    /// The words of a role that is a link.
    pub fn link<'a>(&'a self, arg: &'a Arg) -> Option<&'a str> {
        match self.users(arg) {
            Some((key, _)) => {
                find_in(self.clauses.map(|all| &all.0), &key).map(|words| words.as_str())
            }
            None => roles::shipped_for(arg).map_or(arg.words.clause.as_deref(), |role| role.clause),
        }
    }

    /// The words of an argument that is said outside the frame.
    pub(super) fn clause<'a>(&'a self, scene: &'a Scene, index: usize) -> Option<&'a str> {
        let (arg, mut args) = (&scene.event.args[index], scene.event.args.iter());
        let acts_on = is_worked_on(scene, index)
            && self.users(arg).is_none()
            && !args.any(|arg| self.profile(arg, None).0.class.acts());
        // What does not happen regulates nothing, so there a link is a phrase inside the denial.
        self.link(arg)
            .or(acts_on.then_some(ACT_ON))
            .filter(|words| !scene.event.negated || words.starts_with("as "))
    }
}

/// Whether an argument is what an ontology's event works on and makes nothing else of, as a kinase's
/// target or a carrier's cargo is. "Using" would make it a fuel.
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
    scene.event.words.is_some()
        && scene.words.verb.is_none()
        && of_class(Class::Input)
            .chain(of_class(Class::Output))
            .any(|arg| arg.role == args[index].role)
        && of_class(Class::Output).all(is_input)
}
