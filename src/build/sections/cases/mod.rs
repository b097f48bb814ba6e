//! Makes the Case Retrieval Net of a sample of cases.

mod dictionary;
mod net;
mod taxonomy;
#[cfg(test)]
mod tests;
mod values;

use std::cell::LazyCell;
use std::path::Path;
use std::thread;

use foldhash::HashMap;
use framewright_core::case::{Attribute, Case, Kind, Record};
use framewright_core::stop::Stop;
use framewright_core::store::Writer;
use framewright_pipeline::counts::Cases;

use crate::Error;
use crate::english::phrases::pronoun;
use crate::kb::knowledge_base::Kb;
use crate::model::cases::{CaseSources, CaseSummary, Gap, NO_CONCEPT, Template};
use crate::model::lexicon::Entries;
use dictionary::Dictionary;
use values::Values;

/// The cases, with the index of a distinct value in place of each concept.
#[derive(Default)]
struct Gathered<'c> {
    draft: net::Draft,
    values: Values<'c>,
    records: String,
    summary: CaseSummary,
}

pub fn write(
    cases: &Cases,
    (kb, entries): (&Kb, &Entries),
    wordnet: Option<&Path>,
    writer: &mut Writer,
    stop: &Stop,
) -> Result<(), Error> {
    // Only a corpus without lemmas needs the dictionary before all its cases are gathered.
    let bases =
        LazyCell::new(|| Dictionary::load(wordnet).map(|own| own.base_forms()).unwrap_or_default());
    let (dictionary, gathered) = thread::scope(|scope| {
        let loading = scope.spawn(|| Dictionary::load(wordnet));
        let gathered = Gathered::of(cases, &|form| base_of(form, &bases), stop);
        (loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), gathered)
    });
    stop.check()?;
    let (mut dictionary, Gathered { draft, values, records, mut summary }) =
        (dictionary?, gathered);
    dictionary.tree.add_kb(kb, entries);
    let (concepts, are_listed): (Vec<u32>, Vec<bool>) =
        values.all.iter().map(|value| dictionary.tree.add_value(value)).unzip();
    let (taxonomy, numbers) = dictionary.tree.finish();
    let concepts: Vec<u32> =
        concepts.into_iter().map(|concept| numbers[concept as usize]).collect();
    stop.check()?;
    (summary.verbs, summary.in_wordnet) =
        (draft.verbs() as u64, draft.cases_within(&are_listed) as u64);
    let (mut net, places) =
        draft.finish(&concepts, &dictionary.verbs, |verb| dictionary.is_verb(verb));
    net.action_nouns = dictionary.action_nouns(&net.verbs);
    summary.nodes = summary.verbs + net.nodes() as u64;
    writer.add_bounded(&summary)?;
    writer.add_bounded(&taxonomy)?;
    writer.add_bounded(&net)?;
    Ok(writer.add_bounded(&CaseSources { records, places })?)
}

impl<'c> Gathered<'c> {
    fn of(cases: &'c Cases, base_of: &dyn Fn(&str) -> Option<String>, stop: &Stop) -> Gathered<'c> {
        let mut all = Gathered::default();
        all.summary.limit = cases.limit();
        all.records.reserve_exact(cases.records().map(str::len).sum());
        let (mut template, mut values) = Default::default();
        for record in stop.cut_short(cases.records()) {
            let (start, lines) = (all.records.len(), Record::parse(record).lines);
            all.records.push_str(record);
            let mut end = all.records.len() - lines.len();
            for line in
                lines.split_terminator('\n').take((cases.limit() - all.summary.sampled) as usize)
            {
                let place = [start as u32, end as u32];
                end += line.len() + 1;
                all.summary.sampled += 1;
                let Some(case) = Case::parse(line) else { continue };
                let base = (!case.has_lemma).then(|| base_of(case.verb));
                if let Some(verb) = base.as_ref().map_or(Some(case.verb), Option::as_deref) {
                    all.read(&case, &mut template, &mut values);
                    all.draft.add(verb, &template, &mut values, place);
                    all.summary.kept += 1;
                }
            }
        }
        all
    }

    /// Replaces `template` and `values` with those of a case.
    fn read(
        &mut self,
        case: &Case<'c>,
        template: &mut Template,
        values: &mut Vec<(Attribute, u32)>,
    ) {
        template.is_passive = case.is_passive;
        template.gaps.clear();
        values.clear();
        for value in case.values() {
            let mut gap = Gap { attribute: value.attribute.code(), nested: 0, is_person: false };
            match value.kind {
                kind if kind.is_nested() => gap.nested = kind as u8,
                Kind::Pronoun => {
                    gap.is_person = pronoun(value.words).is_some_and(|pronoun| pronoun.is_person);
                    values.push((value.attribute, NO_CONCEPT));
                }
                // What is denied or hedged of a thing is no evidence of what it does.
                _ if case.is_doubted() => values.push((value.attribute, NO_CONCEPT)),
                kind => values.push((value.attribute, self.values.add(value.words, kind))),
            }
            template.gaps.push(gap);
        }
    }
}

fn base_of(form: &str, bases: &HashMap<String, String>) -> Option<String> {
    let (verb, particle) = form.split_at(form.find(' ').unwrap_or(form.len()));
    Some(format!("{}{particle}", bases.get(verb)?))
}
