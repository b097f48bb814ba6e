//! Lets the corpus choose words. The KB says what is true and proposes words, the corpus says how the
//! field puts it, and meaning guards the choice: with too little evidence, a type keeps the wording
//! of its name.
//!
//! No rule here names a class, an enzyme or a predicate. Everything is summed in sorted order, so equal
//! inputs give equal bytes.

mod actors;
mod choice;
mod definitions;
mod functions;
mod kinship;
mod linkings;
mod pairs;
mod polls;
pub mod prepositions;
mod quotes;
mod relations;
mod thresholds;

use framewright_core::stop::{Stop, Stopped};
use framewright_pipeline::{Counts, Terms};

use crate::kb::knowledge_base::Kb;
use crate::lexicon::merge::Lexicon;
use crate::lexicon::merge::sought::OwnTerms;
use crate::model::learnt::{Learnt, Quotes};

pub fn learn(
    kb: &Kb,
    lexicon: &Lexicon,
    terms: &Terms,
    counts: &Counts,
    stop: &Stop,
) -> Result<(Learnt, Quotes), Stopped> {
    if counts.totals.sentences == 0 && lexicon.corrections.is_empty() {
        return Ok(Default::default());
    }
    let own = OwnTerms::new(lexicon, terms);
    let attested = pairs::attested(kb, &own, counts);
    stop.check()?;
    let mut learnt = Learnt { linkings: linkings::learn(&attested), ..Learnt::default() };
    relations::learn(kb, lexicon, &attested, &mut learnt);
    stop.check()?;
    functions::learn(kb, lexicon, counts, &mut learnt);
    stop.check()?;
    let quotes = quotes::collect(kb, &own, terms, counts, &attested, &learnt);
    Ok((learnt, quotes))
}
