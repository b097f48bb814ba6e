//! The cases as the corpus had them, for explanations and for `inspect`.

use framewright_core::case::{Case, Record};
use framewright_core::store::StoreError;

use super::CaseBase;
use crate::generate::plan::{Plan, UsedCase};
use crate::generate::scene::Scene;
use crate::generate::{Attestation, CaseSource, Explanation};
use crate::model::cases::ArchivedCaseSources;

/// How the paper writes the value of a nested case.
const NESTED: &str = "NC";

impl CaseBase<'_> {
    /// Why one of its plans, whose sentence has this frame, has its score.
    pub fn explanation(
        &self,
        scene: &Scene,
        plan: Plan,
        frame: &str,
    ) -> Result<Explanation, StoreError> {
        let sources = self.sources.get()?;
        let source = |used: &UsedCase| {
            let activation = Some(used.activation);
            Some(CaseSource { activation, ..sources.get(used.shape, used.case)? })
        };
        let cases: Vec<CaseSource> = plan.cases.iter().flatten().filter_map(source).collect();
        let example = cases.first().and_then(|case| {
            let (document, head) = (case.document.clone(), case.verb.clone());
            Some(Attestation::new(document, case.text.clone()?, head, frame.into()).of_event(scene))
        });
        Ok(Explanation { factors: plan.factors, example, cases })
    }
}

impl ArchivedCaseSources {
    pub fn get(&self, shape: u32, case: u32) -> Option<CaseSource> {
        self.at(self.places.get(shape as usize)?.get(case as usize)?.map(|at| at.to_native()))
    }

    /// Every case, those of one sentence together.
    pub fn all(&self) -> impl Iterator<Item = CaseSource> {
        let places = self.places.iter().flat_map(|places| places.iter());
        let mut places: Vec<[u32; 2]> =
            places.map(|place| place.map(|at| at.to_native())).collect();
        places.sort_unstable();
        places.into_iter().filter_map(|place| self.at(place))
    }

    fn at(&self, [record, line]: [u32; 2]) -> Option<CaseSource> {
        let record = Record::parse(self.records.get(record as usize..)?);
        let case = Case::parse(self.records.get(line as usize..)?.split('\n').next()?)?;
        let values = case.values().map(|value| {
            (
                value.attribute.name(),
                if value.kind.is_nested() { NESTED } else { value.words }.to_owned(),
            )
        });
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Some(CaseSource {
            lex: case.lex(),
            verb: case.verb.to_owned(),
            attributes: values.collect(),
            template: case.template(),
            activation: None,
            document: given(record.document),
            text: given(record.text),
        })
    }
}
