//! Makes a fact of one edge.

use std::sync::LazyLock;

use super::node::{self, PREFIX};
use super::qualifiers;
use crate::event::{Arg, Event, Modality};
use crate::input::table;
use crate::kb::formats::facts::Fields;
use crate::kb::formats::{cells, terms};
use crate::kb::names::Names;

static PREDICATES: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| table::built_in(include_str!("predicates.tsv")).collect());

pub fn event(mut fields: Fields, names: &Names) -> Result<Event, String> {
    let mut event = fields.fact()?;
    for end in &mut event.args {
        let given = ["name", "label"].map(|key| fields.take(&format!("{}_{key}", end.role)));
        let state = std::mem::take(&mut end.state);
        *end = Arg {
            state,
            ..node::participant(&end.role, end.filler.name(), given[0].or(given[1]), names)
        };
        if terms::is_id(end.label()) {
            event.review.push(format!("{} has no label", end.label()));
        }
    }
    if let Some(publications) = fields.take("publications") {
        let own = std::mem::take(&mut event.references);
        cells::set_references(
            &mut event,
            own.iter().map(|own| &own[..]).chain(cells::list(publications)),
        );
    }
    match fields.take("knowledge_level").map(str::to_lowercase).as_deref() {
        Some("prediction") => event.modality = Some(Modality::Possible),
        None | Some("knowledge_assertion" | "not_provided") => {}
        Some(level) => {
            event.unsaid.push(format!("knowledge_level: {level}"));
            if !["logical_entailment", "observation"].contains(&level) {
                event
                    .review
                    .push(format!("its knowledge level is {level}, and it is said as a fact"));
            }
        }
    }
    qualifiers::apply(&mut event, &mut fields, names);
    let predicate = event.event.strip_prefix(PREFIX);
    if let Some([_, words, with]) = PREDICATES.iter().find(|[own, ..]| Some(*own) == predicate) {
        event.event = (*words).to_owned();
        event.args.extend(cells::given(with).map(|effect| terms::name("with", effect)));
    }
    Ok(fields.finish(event))
}
