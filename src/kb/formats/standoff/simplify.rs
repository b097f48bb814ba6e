//! Rewrites the patterns of annotation that would be said in a roundabout or misleading way.

use crate::event::{Arg, Event, Filler};
use crate::kb::formats::terms;

const RAISING: &str = "Positive_regulation";
const LOWERING: &str = "Negative_regulation";

pub fn apply(event: &mut Event) {
    cross_membrane(event);
    merge_change(event);
    name_product(event);
    for site in event.args.iter_mut().filter(|arg| arg.role == "Site") {
        if let Ok(position) = site.label().parse::<u32>() {
            *site = terms::name("Site", &format!("residue {position}"));
        }
    }
    let count = |role: &str| event.args.iter().filter(|arg| arg.role == role).count();
    if count("Site") > 0 && count("Theme") > 1 {
        event.review.push("the sentence does not say which theme has the site".into());
    }
    if event.negated && event.event.ends_with("egulation") && count("Cause") == 0 {
        event.review.push("the denial lacks its cause, and so denies more than its source".into());
    }
    let is_complex = |arg: &Arg| arg.role == "Theme" && arg.class.as_deref() == Some("Complex");
    if event.event == "Binding" && matches!(&event.args[..], [only] if is_complex(only)) {
        event.review.push("the complex may be what the binding forms".into());
    }
    // "ERK1/2" is annotated as "ERK1" and "2".
    let is_fragment = |name: &&str| name.len() < 2 || name.parse::<i32>().is_ok();
    let names = event.args.iter().filter(|arg| !arg.role.ends_with("Site"));
    let fragments = names.filter_map(|arg| arg.filler.entity()).filter(is_fragment);
    let reasons: Vec<String> =
        fragments.map(|name| format!("{name:?} may be part of a name")).collect();
    event.review.extend(reasons);
}

/// Transport across a membrane is annotated as being both from it and to it.
fn cross_membrane(event: &mut Event) {
    let place = |role: &str| event.args.iter().position(|arg| arg.role == role);
    if let (Some(from), Some(to)) = (place("FromLoc"), place("ToLoc"))
        && event.args[from].filler == event.args[to].filler
        && event.args[to].label().contains("membrane")
    {
        event.args[from].role = "across".into();
        event.args.remove(to);
    }
}

/// A conversion is "into" its product. With nothing converted or bound, the product is what is made.
fn name_product(event: &mut Event) {
    let has = |role: &str| event.args.iter().any(|arg| arg.role == role);
    match (event.event.as_str(), has("Theme"), has("Product")) {
        ("Conversion", false, true) => event.event = "Production".into(),
        ("Binding", false, true) => event.event = "Formation".into(),
        ("Conversion", true, true) => {
            for product in event.args.iter_mut().filter(|arg| arg.role == "Product") {
                product.words.preposition = Some("into".into());
            }
        }
        _ => {}
    }
}

/// "A causes a fall in B" is annotated as A positively regulating the negative regulation of B,
/// and says that A negatively regulates B. A rise is the same.
fn merge_change(event: &mut Event) {
    let mut themes = event.args.iter_mut().filter(|arg| arg.role == "Theme");
    if let (RAISING, Some(theme), None) = (event.event.as_str(), themes.next(), themes.next())
        && let Filler::Event(change) = &theme.filler
        && [RAISING, LOWERING].contains(&change.event.as_str())
        && !event.negated
        && !change.negated
        && change.modality.is_none()
        && let [changed] = &change.args[..]
        && changed.role == "Theme"
    {
        event.event.clone_from(&change.event);
        *theme = changed.clone();
    }
}
