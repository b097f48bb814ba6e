//! Reuse: puts a query's values into the template of a case, which gives a plan.
//!
//! Nothing but the verb, the voice and the order comes from the case. A phrase that the query lacks is
//! dropped, and a subject or an object that it lacks is a general word.

use framewright_core::Slot;
use framewright_core::case::{Attribute, Kind};
use framewright_core::sort::SharedSort;

use super::CaseBase;
use super::choose::{Choice, in_units, is_nested_case};
use super::query::Reading;
use super::retrieve::Hit;
use crate::english::verbs;
use crate::event::{Arg, Filler};
use crate::generate::plan::{
    Construction, Embedding, Placement, Plan, StandIn, UsedCase, sentence_order,
};
use crate::generate::scene::{Participant, Scene};
use crate::model::cases::{ArchivedGap, ArchivedTemplate};

const CORE: [Attribute; 2] = [Attribute::ACTOR, Attribute::OBJECT];

/// What a case's template makes of one query.
#[derive(PartialEq, Eq, Hash)]
pub struct Outline {
    is_passive: bool,
    /// The query's attributes that the case has, in its order, each with the kind of a nested case.
    gaps: Vec<(Attribute, Option<Kind>)>,
    /// The general words for an actor and an object that only the case has.
    stand_ins: [Option<StandIn>; 2],
}

/// The place of a nested case.
#[derive(Clone, Copy)]
struct Inside<'i> {
    /// `None` for a noun phrase.
    embedding: Option<Embedding>,
    /// The participant of the outer clause that an unspoken subject would be.
    controller: Option<&'i Filler>,
}

impl<'m> CaseBase<'m> {
    pub(super) fn template(&self, hit: &Hit) -> &'m ArchivedTemplate {
        let index = self.net.shapes[hit.shape as usize].templates[hit.case as usize];
        &self.net.templates[index.to_native() as usize]
    }

    /// Without a case, the clause is active if it has an actor.
    pub(super) fn outline(&self, hit: Option<&Hit>, reading: &Reading) -> Outline {
        let template = hit.map(|hit| self.template(hit));
        let gaps = || {
            let gaps = template.into_iter().flat_map(|template| template.gaps.iter());
            gaps.filter_map(|gap| Some((Attribute::from_code(gap.attribute)?, gap)))
        };
        let stand_in = |(attribute, gap): (Attribute, &ArchivedGap)| {
            let column = hit.and_then(|hit| {
                Some((self.net.shapes[hit.shape as usize].column(attribute)?, hit.case))
            });
            let is_person =
                column.is_some_and(|(column, case)| self.taxonomy.is_person(column.value(case)));
            if is_person || gap.is_person { StandIn::Person } else { StandIn::Thing }
        };
        // The profiles have found a KB's event whole: "water moves", and it does not move something.
        let spare = |wanted| {
            gaps()
                .find(|&(own, _)| own == wanted && reading.is_literal && reading.get(own).is_none())
        };
        let stand_ins = CORE.map(|core| spare(core).map(stand_in));
        let is_passive = match CORE.map(|core| reading.get(core).is_some()) {
            [true, false] => false,
            [false, true] => {
                template.is_some_and(|template| template.is_passive) || stand_ins[0].is_none()
            }
            [false, false] => {
                stand_ins[1].is_some() && template.is_some_and(|template| template.is_passive)
            }
            [true, true] => template.is_some_and(|template| template.is_passive),
        };
        let asked = gaps().filter(|&(attribute, _)| reading.get(attribute).is_some());
        let gaps = asked.map(|(attribute, gap)| (attribute, Kind::from_code(gap.nested))).collect();
        Outline { is_passive, gaps, stand_ins }
    }

    /// The plan of a choice, with those of its nested cases.
    pub(super) fn adapt(&self, scene: &Scene, choice: &Choice) -> Plan {
        let mut used = Vec::new();
        let plan = self.plan(scene, choice, None, &mut used);
        let used = used.iter().map(|hit| UsedCase {
            shape: hit.shape,
            case: hit.case,
            activation: in_units(hit.activation()),
        });
        Plan { cases: Some(used.collect()), ..plan }
    }

    fn plan(
        &self,
        scene: &Scene,
        choice: &Choice,
        inside: Option<Inside>,
        used: &mut Vec<Hit>,
    ) -> Plan {
        let reading = &choice.reading;
        used.extend(&choice.cases);
        let mut outline = self.outline(choice.cases.first(), reading);
        for lender in choice.cases.iter().skip(1) {
            outline.borrow(self.outline(Some(lender), reading).gaps);
        }
        outline.borrow(reading.values.iter().map(|&(attribute, _)| (attribute, None)).collect());
        let clause = Clause::new(scene, choice, &outline, inside);
        let (mut placements, mut nested_plans) = (Vec::new(), Vec::new());
        for &(attribute, kind) in &outline.gaps {
            let Some(mut placement) = clause.place(attribute) else { continue };
            let controller = clause.controller_under(attribute);
            let kind =
                kind.filter(|_| clause.form != Construction::Nominal && placement.args.len() == 1);
            for &arg in &placement.args {
                if let Participant::Event(nested) = &scene.participants[arg]
                    && is_nested_case(&nested.0, reading)
                    && let Some(choice) = self.choices(&nested.0, 1).first()
                {
                    let embedding = embedding_of(attribute, kind, &nested.0, controller);
                    let inside = Some(Inside { embedding, controller });
                    nested_plans.push((arg, self.plan(&nested.0, choice, inside, used)));
                    placement.embedding = embedding;
                }
            }
            placements.push(placement);
        }
        placements.extend(clause.stand_ins(&outline).chain(reading.others.iter().cloned()));
        // A phrase after a nested clause or a participle would seem to belong to that.
        placements.order_by_key(|placement| match placement.slot {
            Slot::Nsubj | Slot::Nsubjpass => 0,
            _ if placement.is_labelled => 5,
            _ if placement.embedding.is_some() => 4,
            slot if slot.is_participial() => 3,
            slot if slot == clause.slots[1] => 1,
            _ => 2,
        });
        Plan {
            verb: choice.verb.clone(),
            relations: reading.relations.clone(),
            nested: nested_plans,
            embedding: inside.and_then(|inside| inside.embedding),
            ..Plan::new(clause.form, placements, choice.score(), choice.factors.clone())
        }
    }
}

/// Where a query's actor and object stand.
struct Clause<'c> {
    reading: &'c Reading,
    form: Construction,
    is_finite: bool,
    /// Of the actor and of the object, as are the fillers.
    slots: [Slot; 2],
    fillers: [Option<&'c Filler>; 2],
    controller: Option<&'c Filler>,
}

impl<'c> Clause<'c> {
    fn new(
        scene: &Scene<'c>,
        choice: &'c Choice,
        outline: &Outline,
        inside: Option<Inside<'c>>,
    ) -> Clause<'c> {
        let (event, reading) = (scene.event, &choice.reading);
        let fillers @ [actor, object] =
            CORE.map(|attribute| match reading.get(attribute)?.args[..] {
                [arg] => Some(&event.args[arg].filler),
                _ => None,
            });
        let controller = inside.and_then(|inside| inside.controller);
        let is_finite = inside.is_none_or(|inside| inside.embedding == Some(Embedding::Clause));
        let traits =
            choice.verb.as_deref().map_or(scene.words.traits, verbs::traits).unwrap_or_default();
        let is_passive = match object {
            _ if traits.intransitive => false,
            _ if !is_finite => object.is_some() && object == controller && actor != controller,
            // "That A cuts B is said" is hardly English.
            Some(Filler::Event(_)) if reading.is_literal => false,
            _ => outline.is_passive,
        };
        let is_middle = is_finite
            && (traits.intransitive || traits.spontaneous)
            && CORE.map(|attribute| reading.get(attribute).is_some()) == [false, true];
        let (form, slots) = match () {
            () if inside.is_some_and(|inside| inside.embedding.is_none()) => {
                (Construction::Nominal, [Slot::Agent, Slot::PrepOf])
            }
            // "Cells divide"
            () if is_middle => (Construction::Active, [Slot::Agent, Slot::Nsubj]),
            () if is_passive => (Construction::Passive, [Slot::Agent, Slot::Nsubjpass]),
            () => (Construction::Active, [Slot::Nsubj, Slot::Dobj]),
        };
        Clause { reading, form, is_finite, slots, fillers, controller }
    }

    /// An attribute's placement. A subject that the outer clause has said already has none.
    fn place(&self, attribute: Attribute) -> Option<Placement> {
        let given = self.reading.get(attribute)?.clone();
        let Some(core) = CORE.iter().position(|&core| core == attribute) else {
            return Some(given);
        };
        let is_said = !self.is_finite
            && matches!(self.slots[core], Slot::Nsubj | Slot::Nsubjpass)
            && self.fillers[core].is_some_and(|filler| Some(filler) == self.controller);
        (!is_said).then_some(Placement { slot: self.slots[core], ..given })
    }

    /// Who does what a clause under this attribute says, if it has no subject.
    fn controller_under(&self, attribute: Attribute) -> Option<&'c Filler> {
        let [actor, object] = self.fillers;
        let takes_object =
            attribute.has_object_control() && self.reading.get(Attribute::OBJECT).is_some();
        if takes_object || self.form == Construction::Passive {
            object
        } else {
            actor.or(self.controller)
        }
    }

    /// Only a finite clause is incomplete without them.
    fn stand_ins(&self, outline: &Outline) -> impl Iterator<Item = Placement> {
        let needed = self.slots.into_iter().zip(outline.stand_ins);
        let needed = needed.filter(|&(slot, stand_in)| {
            self.is_finite && stand_in.is_some() && slot != Slot::Agent
        });
        needed.map(|(slot, stand_in)| Placement { stand_in, ..Placement::new(slot, Vec::new()) })
    }
}

impl Outline {
    /// Adds the gaps that it lacks, each before the first phrase that usually comes after it.
    fn borrow(&mut self, gaps: Vec<(Attribute, Option<Kind>)>) {
        let rank =
            |attribute| sentence_order(Placement::of_attribute(attribute, Vec::new()).slot).0;
        for gap in gaps {
            if self.gaps.iter().all(|own| own.0 != gap.0) {
                let place = self.gaps.iter().position(|own| rank(own.0) > rank(gap.0));
                self.gaps.insert(place.unwrap_or(self.gaps.len()), gap);
            }
        }
    }
}

/// How a nested case is said under an attribute, where the retrieved case had one of this kind.
fn embedding_of(
    attribute: Attribute,
    kind: Option<Kind>,
    nested: &Scene,
    controller: Option<&Filler>,
) -> Option<Embedding> {
    let is_other_actor = |arg: &Arg| {
        Attribute::named(&arg.role) == Some(Attribute::ACTOR) && Some(&arg.filler) != controller
    };
    Some(match (attribute, kind) {
        (Attribute::THAT, _) | (Attribute::OBJECT, Some(Kind::Clause)) => Embedding::Clause,
        (Attribute::OBJECT | Attribute::TO, Some(Kind::Infinitive)) => Embedding::Infinitive,
        (Attribute::OBJECT | Attribute::TO, Some(Kind::BareInfinitive)) => {
            Embedding::BareInfinitive
        }
        // "Prevents the cutting of B by A" is plainer than "prevents A cutting B".
        (_, None) if attribute.is_core() && nested.event.args.iter().any(is_other_actor) => {
            return None;
        }
        _ => Embedding::Gerund,
    })
}
