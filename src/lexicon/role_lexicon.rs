//! What a model knows of an argument's role: its profile, or the words that say it outside the frame.

use std::borrow::Cow;

use framewright_core::store::{Store, StoreError};
use rkyv::rancor::Failure;

use crate::event::Arg;
use crate::event::roles::{self, ArchivedProfile, Class, Origin, Profile};
use crate::model::sections::{ArchivedClauses, ArchivedRoles, Clauses, Roles, find, find_in};

#[derive(Clone, Copy)]
pub struct RoleLexicon<'m> {
    roles: &'m ArchivedRoles,
    clauses: Option<&'m ArchivedClauses>,
}

impl<'m> RoleLexicon<'m> {
    pub fn new(store: &'m Store) -> Result<RoleLexicon<'m>, StoreError> {
        let (roles, clauses) = (store.section::<Roles>()?, store.optional_section::<Clauses>()?);
        Ok(RoleLexicon { roles, clauses })
    }

    /// Whether the user's table describes the role.
    pub fn is_users(&self, arg: &Arg) -> bool {
        self.users(arg).is_some()
    }

    /// The profile of an argument's role, for one event type if that is given.
    pub fn profile(&self, arg: &Arg, event: Option<&str>) -> (Cow<'static, Profile>, Origin) {
        let owned = |profile| rkyv::deserialize::<Profile, Failure>(profile).ok().map(Cow::Owned);
        let in_words = || arg.words.clause.as_ref().map(|_| Cow::Borrowed(Class::Other.profile()));
        let shipped = || roles::shipped_for(arg).map(|role| Cow::Borrowed(&role.profile));
        let learnt = || {
            let learnt = find(&self.roles.learnt, &arg.role)?;
            Some(event.and_then(|event| find(&learnt.by_event, event)).unwrap_or(&learnt.profile))
        };
        let found = (self
            .users(arg)
            .and_then(|(_, profile)| owned(profile))
            .zip(Some(Origin::User)))
        .or_else(|| in_words().zip(Some(Origin::Label)))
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

    /// The words of a discourse role.
    pub fn discourse<'a>(&self, arg: &'a Arg) -> Option<&'a str>
    where
        'm: 'a,
    {
        match self.users(arg) {
            Some((key, _)) => {
                find_in(self.clauses.map(|all| &all.0), &key).map(|words| words.as_str())
            }
            None => arg.words.clause.as_deref().or_else(|| roles::shipped_for(arg)?.clause),
        }
    }
}
