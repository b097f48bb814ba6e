//! Sorts cases into shapes, and connects each node to its cases.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use framewright_core::case::Attribute;

use crate::model::cases::{Column, NO_CONCEPT, Net, Shape, Template, Verb};

/// A net that is still growing.
#[derive(Default)]
pub struct Draft {
    verbs: HashMap<String, u32>,
    templates: HashMap<Template, u32>,
    /// By the attributes and the nested ones, each with where its cases are in the records.
    shapes: HashMap<[u128; 2], (Shape, Vec<[u32; 2]>)>,
}

/// The number of a key, which is the next one if the key is new.
fn number<K, Q>(numbers: &mut HashMap<K, u32>, key: &Q) -> u32
where
    K: std::borrow::Borrow<Q> + Eq + std::hash::Hash,
    Q: ToOwned<Owned = K> + Eq + std::hash::Hash + ?Sized,
{
    let next = numbers.len() as u32;
    numbers.get(key).copied().unwrap_or_else(|| *numbers.entry(key.to_owned()).or_insert(next))
}

impl Draft {
    pub fn verbs(&self) -> usize {
        self.verbs.len()
    }

    /// The number of cases that have no pronoun, and none but these values.
    pub fn cases_within(&self, values: &[bool]) -> usize {
        let of_shape = |(shape, places): &(Shape, Vec<_>)| {
            let is_within = |column: &Column, case: usize| {
                values.get(column.values[case] as usize) == Some(&true)
            };
            (0..places.len())
                .filter(|&case| shape.columns.iter().all(|column| is_within(column, case)))
                .count()
        };
        self.shapes.values().map(of_shape).sum()
    }

    /// `values` has the value of each gap that is not nested.
    pub fn add(
        &mut self,
        verb: &str,
        template: &Template,
        values: &mut [(Attribute, u32)],
        place: [u32; 2],
    ) {
        let bits = |only_nested: bool| {
            let gaps = template.gaps.iter().filter(|gap| !only_nested || gap.nested != 0);
            gaps.fold(0, |bits, gap| bits | 1u128 << gap.attribute)
        };
        let [attributes, nested] = [bits(false), bits(true)];
        let (shape, places) = self.shapes.entry([attributes, nested]).or_insert_with(|| {
            let columns = values.iter().map(|_| Column::default()).collect();
            (
                Shape {
                    attributes,
                    nested,
                    templates: Vec::new(),
                    verbs: Column::default(),
                    columns,
                },
                Vec::new(),
            )
        });
        values.sort_unstable();
        for (column, &(_, concept)) in shape.columns.iter_mut().zip(&*values) {
            column.values.push(concept);
        }
        shape.verbs.values.push(number(&mut self.verbs, verb));
        shape.templates.push(number(&mut self.templates, template));
        places.push(place);
    }

    /// The net with these `concepts` for its values, and the places of its cases.
    pub fn finish(
        mut self,
        concepts: &[u32],
        more_verbs: &[String],
        is_listed: impl Fn(&str) -> bool,
    ) -> (Net, Vec<Vec<[u32; 2]>>) {
        for verb in more_verbs {
            number(&mut self.verbs, verb.as_str());
        }
        let verb = |(name, _): (String, u32)| Verb { is_listed: is_listed(&name), name };
        let mut verbs: Vec<(String, u32)> = self.verbs.into_iter().collect();
        verbs.sort_unstable();
        let mut verb_numbers = vec![0; verbs.len()];
        verbs.iter().zip(0..).for_each(|((_, old), new)| verb_numbers[*old as usize] = new);
        let mut templates: Vec<(Template, u32)> = self.templates.into_iter().collect();
        templates.sort_unstable_by_key(|&(_, number)| number);
        let mut shapes: Vec<_> = self.shapes.into_values().collect();
        shapes.sort_unstable_by_key(|(shape, places)| {
            (Reverse(places.len()), shape.attributes, shape.nested)
        });
        for (shape, _) in &mut shapes {
            shape.verbs.connect(&verb_numbers);
            shape.columns.iter_mut().for_each(|column| column.connect(concepts));
        }
        let (shapes, places) = shapes.into_iter().unzip();
        let net = Net {
            verbs: verbs.into_iter().map(verb).collect(),
            action_nouns: Vec::new(),
            templates: templates.into_iter().map(|(template, _)| template).collect(),
            shapes,
        };
        (net, places)
    }
}

impl Column {
    fn connect(&mut self, numbers: &[u32]) {
        for value in self.values.iter_mut().filter(|value| **value != NO_CONCEPT) {
            *value = numbers[*value as usize];
        }
        let mut arcs: Vec<u64> = self
            .values
            .iter()
            .zip(0..)
            .map(|(&value, case)| u64::from(value) << 32 | case)
            .collect();
        arcs.sort_unstable();
        self.arcs = arcs.into_iter().map(|arc| arc as u32).collect();
    }
}

impl Net {
    /// The number of distinct pairs of an attribute other than LEX and a value.
    pub fn nodes(&self) -> usize {
        let mut pairs = HashSet::default();
        for shape in &self.shapes {
            let plain = shape.attributes & !shape.nested;
            for (code, column) in
                (0..u128::BITS).filter(|code| plain >> code & 1 == 1).zip(&shape.columns)
            {
                pairs.extend(
                    column.values.iter().map(|&value| u64::from(code) << 32 | u64::from(value)),
                );
            }
        }
        let nested = self.shapes.iter().fold(0, |bits, shape| bits | shape.nested);
        pairs.len() + nested.count_ones() as usize
    }
}
