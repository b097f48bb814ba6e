//! The table of the roles that knowledge bases commonly use.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{Profile, Relation, key};
use crate::event::Arg;
use crate::input::table;

#[derive(Default)]
struct Shipped {
    /// Each name as the table spells it, which spares most lookups the making of a key.
    exact: HashMap<&'static str, usize>,
    by_key: HashMap<String, usize>,
    roles: Vec<Role>,
    /// The role that each relation of `data/inverses.tsv` gives its subject, by key.
    inverses: HashMap<String, &'static str>,
}

/// A row of the shipped table.
pub struct Role {
    /// Its first name that is no id.
    pub label: &'static str,
    pub profile: Profile,
    /// For a discourse role, the words that say it.
    pub clause: Option<&'static str>,
    /// The words of the column `notes`, which the table explains.
    notes: &'static str,
    /// The edge that it makes in a graph, and whether that runs from its filler to the event.
    pub edge: Option<(Relation, bool)>,
}

impl Role {
    pub fn has_note(&self, note: &str) -> bool {
        self.notes.split(',').any(|own| own == note)
    }

    /// What follows the colon of a note.
    pub fn note(&self, kind: &str) -> Option<&'static str> {
        self.notes.split(',').find_map(|note| note.strip_prefix(kind)?.strip_prefix(':'))
    }

    /// Whether it is a discourse role that leads to another event.
    pub fn leads_to_event(&self) -> bool {
        self.clause.is_some() && !self.has_note("thing")
    }
}

static SHIPPED: LazyLock<Shipped> = LazyLock::new(|| {
    let mut shipped = Shipped::default();
    let rows = table::built_in(include_str!("data/roles.tsv"));
    for [names, class, slots, clause, notes, edge] in rows {
        for name in names.split('|') {
            shipped.exact.insert(name, shipped.roles.len());
            shipped.by_key.insert(key(name), shipped.roles.len());
        }
        let own = Profile::built_in(class, slots);
        let clause = Some(clause).filter(|clause| !clause.is_empty());
        shipped.roles.push(Role {
            label: names.split('|').find(|name| !name.contains(':')).unwrap_or(names),
            profile: if own.slots.is_empty() { own.class.profile().clone() } else { own },
            clause,
            notes,
            edge: Relation::named(edge.trim_start_matches('<')).zip(Some(edge.starts_with('<'))),
        });
    }
    for [names, role] in table::built_in(include_str!("data/inverses.tsv")) {
        shipped.inverses.extend(names.split('|').map(|name| (key(name), role)));
    }
    shipped
});

impl Arg {
    /// The label of its role, for which the shipped table stands in where the source has only an id.
    pub(crate) fn role_in_words(&self) -> &str {
        let own = self.role_label();
        let shipped = SHIPPED.exact.get(own).filter(|_| own.contains(':'));
        shipped.map_or(own, |&index| SHIPPED.roles[index].label)
    }
}

/// The names of the shipped roles, sorted.
pub fn shipped_names() -> Vec<&'static str> {
    let mut names: Vec<&str> = SHIPPED.exact.keys().copied().collect();
    names.retain(|name| !name.contains(" beside "));
    names.sort_unstable();
    names
}

/// The shipped row of a role. `Theme2` is a second `Theme`.
pub fn shipped_role(role: &str) -> Option<&'static Role> {
    let find = |name: &str| SHIPPED.exact.get(name).or_else(|| SHIPPED.by_key.get(&key(name)));
    let index = find(role).or_else(|| find(role.trim_end_matches(|c: char| c.is_ascii_digit())))?;
    SHIPPED.roles.get(*index)
}

/// The shipped row of an argument's role, or of the role that it is worded as.
pub fn shipped_for(arg: &Arg) -> Option<&'static Role> {
    shipped_role(arg.words.role_like.as_deref().unwrap_or(&arg.role))
}

/// Whether an argument is the gene product whose function its event is.
pub fn is_enabler(arg: &Arg) -> bool {
    shipped_for(arg).is_some_and(|role| role.label == "enabled by")
}

/// The name of the row that replaces a role's own in the company of these others.
pub fn in_company<'r>(
    role: &Role,
    mut others: impl Iterator<Item = &'r Arg>,
) -> Option<&'static str> {
    static VARIANTS: LazyLock<Vec<[&Role; 3]>> = LazyLock::new(|| {
        let variant = |row: &'static Role| {
            let (own, _) = row.label.split_once(" beside ")?;
            Some([shipped_role(own)?, shipped_role(row.note("beside")?)?, row])
        };
        SHIPPED.roles.iter().filter_map(variant).collect()
    });
    let [_, company, variant] = VARIANTS.iter().find(|[own, ..]| own.label == role.label)?;
    others
        .any(|arg| shipped_for(arg).is_some_and(|own| own.label == company.label))
        .then_some(variant.label)
}

/// The role in an event that the subject of this relation has: "enabled by" for "enables".
pub fn inverse_of(relation: &str) -> Option<&'static str> {
    SHIPPED.inverses.get(&key(relation)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::roles::Class;

    fn shipped(role: &str) -> Option<&Profile> {
        shipped_role(role).map(|role| &role.profile)
    }

    #[test]
    fn every_class_has_its_own_prior() {
        for class in Class::ALL {
            assert_eq!(class.profile().class, class);
            assert!((class.profile().slots.iter().map(|(_, p)| p).sum::<f64>() - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn no_two_rows_have_names_that_differ_only_in_case_or_marks() {
        assert_eq!(SHIPPED.exact.len(), SHIPPED.by_key.len());
        assert!(SHIPPED.inverses.values().all(|role| shipped_role(role).is_some()));
    }

    #[test]
    fn every_role_that_leads_to_an_event_has_the_type_of_its_edge() {
        for name in shipped_names() {
            let role = shipped_role(name).unwrap();
            assert_eq!(role.edge.is_some(), role.leads_to_event(), "{name}");
        }
    }

    #[test]
    fn a_relation_has_one_profile_however_it_is_spelt() {
        for role in [
            "RO:0002333",
            "http://purl.obolibrary.org/obo/RO_0002333",
            "obo:RO_0002333",
            "enabled_by",
            "enabledBy",
        ] {
            assert_eq!(shipped(role).unwrap().class, Class::Actor, "{role}");
        }
        assert_eq!(shipped("Theme2"), shipped("Theme"));
        assert_eq!(shipped("r2"), None);
    }
}
