//! Merges the rows that differ only in their evidence, and holds each distinct cell once.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::row::{Relation, Row};
use crate::event::Aspect;
use crate::input::Fault;

/// The most memory that the annotations of one file may take. That is about four million of them.
const MAX_BYTES: usize = 2 << 30;
/// What an annotation, a further row of one and a distinct cell take, with the slack of their tables.
const ANNOTATION_BYTES: usize = 400;
const ROW_BYTES: usize = 64;
/// The evidence code of a row which says only that nothing is known.
const NO_DATA: &str = "ND";

/// What a row says, apart from its evidence.
#[derive(PartialEq, Eq, Hash)]
pub struct Claim {
    pub gene: Rc<str>,
    pub negated: bool,
    pub relation: Option<Relation>,
    pub term: Rc<str>,
    pub aspect: Aspect,
    pub other_taxon: Rc<str>,
    pub extension: Rc<str>,
    pub form: Rc<str>,
}

pub struct Evidence {
    pub code: Rc<str>,
    /// Pipes part them.
    pub references: Rc<str>,
}

pub struct Annotation {
    pub claim: Claim,
    pub symbol: Rc<str>,
    /// Its place among the annotations of its gene, from 1.
    pub number: usize,
    pub evidence: Vec<Evidence>,
}

#[derive(Default)]
pub struct Annotations {
    cells: HashSet<Rc<str>>,
    /// The first line and the symbol of each gene.
    genes: HashMap<Rc<str>, (u64, Rc<str>)>,
    /// The first line and the evidence of each claim.
    claims: HashMap<Claim, (u64, Vec<Evidence>)>,
    bytes: usize,
}

impl Annotations {
    pub fn add(&mut self, line: u64, row: &Row) -> Result<(), Fault> {
        if row.evidence == NO_DATA {
            return Ok(());
        } else if self.bytes + self.claims.len() * ANNOTATION_BYTES > MAX_BYTES {
            let limit = MAX_BYTES >> 30;
            let cause =
                format!("the annotations pass the limit of {limit} GiB here; split the file");
            return Err(Fault::new(line, cause));
        }
        let Row { symbol, term, other_taxon, extension, form, evidence, references, .. } = *row;
        let [gene, symbol, term, other_taxon, extension, form, code, references] =
            [&row.gene, symbol, term, other_taxon, extension, form, evidence, references]
                .map(|cell| self.held(cell));
        self.genes.entry(Rc::clone(&gene)).or_insert((line, symbol));
        let Row { negated, relation, aspect, .. } = *row;
        let claim = Claim { gene, negated, relation, term, aspect, other_taxon, extension, form };
        let (_, evidence) =
            self.claims.entry(claim).or_insert_with(|| (line, Vec::with_capacity(1)));
        evidence.push(Evidence { code, references });
        self.bytes += ROW_BYTES;
        Ok(())
    }

    fn held(&mut self, cell: &str) -> Rc<str> {
        self.cells.get(cell).cloned().unwrap_or_else(|| {
            let cell = Rc::<str>::from(cell);
            self.bytes += ROW_BYTES + cell.len();
            self.cells.insert(Rc::clone(&cell));
            cell
        })
    }

    /// Each with its first line, in the order in which the genes and then their claims first appear.
    pub fn by_gene(self) -> impl Iterator<Item = (u64, Annotation)> {
        let Annotations { genes, claims, .. } = self;
        let mut claims = Vec::from_iter(claims);
        claims.sort_by_cached_key(|(claim, (line, _))| (genes[&claim.gene].0, *line));
        let mut number = 0;
        claims.into_iter().map(move |(claim, (line, evidence))| {
            let (first, symbol) = genes[&claim.gene].clone();
            number = if line == first { 1 } else { number + 1 };
            (line, Annotation { claim, symbol, number, evidence })
        })
    }
}
