//! Finds the events of an ontology that is given to `generate` or `describe`, as the model's own were found.

use foldhash::HashSet;
use framewright_core::stop::Stop;
use rkyv::rancor::Failure;

use crate::Error;
use crate::event::roles::Class;
use crate::kb::ontology::{self, EventCriteria, FoundEvents, Ontology, Statement, Statements};
use crate::model::Model;
use crate::model::sections::{Clauses, Labels, Roles, Roots, find_in};

impl Model {
    /// The model adds its roots and roles, and its labels for the terms that have none.
    pub(crate) fn events_of(
        &self,
        files: Vec<Vec<Statement>>,
        stop: &Stop,
    ) -> Result<(FoundEvents, Ontology), Error> {
        let store = &self.store;
        let labelled: HashSet<&str> = (files.iter().flatten())
            .filter_map(|statement| {
                if let Statement::Label(name, _) = statement { Some(name.as_str()) } else { None }
            })
            .collect();
        let labels =
            store.optional_section::<Labels>()?.into_iter().flat_map(|labels| labels.0.iter());
        let mut statements = Statements::default();
        statements.add_file(
            labels
                .filter(|entry| entry.0.contains(':') && !labelled.contains(entry.0.as_str()))
                .map(|entry| Statement::Label(entry.0.to_string(), entry.1.text.to_string()))
                .collect(),
        );
        stop.cut_short(files).for_each(|file| statements.add_file(file));
        stop.check()?;

        let clauses = store.optional_section::<Clauses>()?.map(|clauses| &clauses.0);
        let roles = store.section::<Roles>()?.user.iter().filter_map(|role| {
            let class = rkyv::deserialize::<Class, Failure>(&role.1.class).ok()?;
            Some((role.0.to_string(), (class, find_in(clauses, &role.0).is_some())))
        });
        let roots = if store.has::<Roots>() { store.load::<Roots>()?.0 } else { Vec::new() };
        let criteria = EventCriteria { roots, roles: roles.collect() };
        let ontology = statements.into_ontology();
        Ok((ontology::events(&ontology, &criteria, std::iter::empty(), stop)?, ontology))
    }
}
