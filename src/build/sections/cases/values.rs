//! The distinct values of the cases. They are gathered while WordNet loads, and get their concepts after.

use foldhash::HashMap;
use framewright_core::case::Kind;
use framewright_core::fold::hash;

use crate::model::cases::Habit;

/// How often a noun stood in each way.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    bare: u32,
    indefinite: u32,
    definite: u32,
    plural: u32,
    name: u32,
    definite_name: u32,
}

pub struct Distinct<'c> {
    pub words: &'c str,
    /// That of its first use.
    pub kind: Kind,
    pub uses: Uses,
}

#[derive(Default)]
pub struct Values<'c> {
    /// In the order of their first uses.
    pub all: Vec<Distinct<'c>>,
    by_hash: HashMap<u64, u32>,
}

impl<'c> Values<'c> {
    /// Counts one use, and returns the value's index.
    pub fn add(&mut self, words: &'c str, kind: Kind) -> u32 {
        let index = *self.by_hash.entry(hash(words)).or_insert_with(|| {
            self.all.push(Distinct { words, kind, uses: Uses::default() });
            self.all.len() as u32 - 1
        });
        let uses = &mut self.all[index as usize].uses;
        match kind {
            Kind::Bare | Kind::Quality | Kind::Number => uses.bare += 1,
            Kind::Indefinite => uses.indefinite += 1,
            Kind::Definite => uses.definite += 1,
            Kind::Plural => uses.plural += 1,
            Kind::Name => uses.name += 1,
            Kind::DefiniteName => uses.definite_name += 1,
            _ => {}
        }
        index
    }
}

impl Uses {
    pub fn add(&mut self, other: Uses) {
        self.bare += other.bare;
        self.indefinite += other.indefinite;
        self.definite += other.definite;
        self.plural += other.plural;
        self.name += other.name;
        self.definite_name += other.definite_name;
    }

    /// `is_listed_name` is whether WordNet writes the noun's commonest sense with a capital.
    pub fn habit(self, is_listed_name: bool) -> Habit {
        let Uses { bare, indefinite, definite, plural, name, definite_name } = self;
        let (singular, names) = (bare + indefinite + definite, name + definite_name);
        // A mass noun takes "the" as well, but hardly ever "a" or a plural.
        let is_mass = 2 * bare >= singular + plural
            || bare > 2 * (indefinite + plural) && 2 * bare > definite;
        match () {
            () if names > singular + plural && definite_name > name => Habit::DefiniteName,
            () if names > singular + plural || is_listed_name && singular == 0 => Habit::Name,
            () if singular == 0 => Habit::Unknown,
            () if is_mass => Habit::Bare,
            () if definite >= indefinite => Habit::Definite,
            () => Habit::Indefinite,
        }
    }
}
