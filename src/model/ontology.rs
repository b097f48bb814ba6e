//! Finds the events of an ontology that is given to `generate`, as the model's own were found.

use foldhash::HashSet;
use rkyv::rancor::Failure;

use super::Model;
use super::sections::{Clauses, Labels, Roles, Roots, find_in};
use crate::Error;
use crate::ontology::{self, Found, Marks, Statement, Statements};
use crate::roles::Class;

impl Model {
    /// The model adds its roots and roles, and its labels for the terms that have none.
    pub(crate) fn events_of(&self, given: Vec<Statement>) -> Result<Found, Error> {
        let store = &self.store;
        let labelled: HashSet<&str> = (given.iter())
            .filter_map(|statement| {
                if let Statement::Label(name, _) = statement { Some(name.as_str()) } else { None }
            })
            .collect();
        let labels =
            store.optional_section::<Labels>()?.into_iter().flat_map(|labels| labels.0.iter());
        let mut statements = Statements::default();
        statements.extend(
            labels
                .filter(|entry| entry.0.contains(':') && !labelled.contains(entry.0.as_str()))
                .map(|entry| Statement::Label(entry.0.to_string(), entry.1.text.to_string())),
        );
        statements.extend(given);

        let clauses = store.optional_section::<Clauses>()?.map(|clauses| &clauses.0);
        let roles = store.section::<Roles>()?.user.iter().filter_map(|role| {
            let class = rkyv::deserialize::<Class, Failure>(&role.1.class).ok()?;
            Some((role.0.to_string(), (class, find_in(clauses, &role.0).is_some())))
        });
        let roots = if store.has::<Roots>() { store.load::<Roots>()?.0 } else { Vec::new() };
        let marks = Marks { roots, roles: roles.collect() };
        Ok(ontology::events(&statements.into_ontology(), &marks, std::iter::empty()))
    }
}
