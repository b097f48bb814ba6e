//! The columns of one row.

use std::sync::LazyLock;

use crate::event::Aspect;
use crate::input::table;
use crate::kb::formats::{cells, terms};

/// GAF 1.0 has 15 columns, and programs drop the last two of GAF 2 where they are empty.
const COLUMNS: std::ops::RangeInclusive<usize> = 15..=17;

/// A relation's name, its words, and the effect that follows its term.
pub type Relation = &'static [&'static str; 3];

static RELATIONS: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| table::built_in(include_str!("relations.tsv")).collect());

pub struct Row<'t> {
    pub gene: String,
    pub symbol: &'t str,
    pub negated: bool,
    /// Before GAF 2.2 most rows have none.
    pub relation: Option<Relation>,
    pub term: &'t str,
    pub references: &'t str,
    pub evidence: &'t str,
    pub aspect: Aspect,
    /// The organism that the gene's own interacts with, if there is one.
    pub other_taxon: &'t str,
    pub extension: &'t str,
    /// The isoform or other product of the gene that the row is about.
    pub form: &'t str,
}

/// Whether a line is no row: a comment, a blank, or the names of the columns that someone has added.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(['"', ' ', '\t']);
    line.is_empty() || line.starts_with(['!', '#']) || line.starts_with("DB\tDB")
}

impl<'t> Row<'t> {
    pub fn of(line: &'t str) -> Result<Row<'t>, String> {
        let mut columns = [""; *COLUMNS.end()];
        let mut count = 0;
        for (place, cell) in line.split('\t').map(cells::unquoted).enumerate() {
            match columns.get_mut(place) {
                Some(column) => *column = cell,
                None if cell.is_empty() => continue,
                None => {}
            }
            count = place + 1;
        }
        if !COLUMNS.contains(&count) {
            return Err(format!("GAF has 17 columns, and this row has {count}; part them by tabs"));
        }
        let [database, id, symbol, qualifiers, term, references, evidence, _, aspect, ..] = columns;
        let [.., taxon, _, _, extension, form] = columns;
        let wrong = |column: u8, cell: &str, wanted: &str| {
            format!("column {column} is {}; write {wanted} there", cells::quoted(cell))
        };
        if database.is_empty() || id.is_empty() {
            return Err("column 1 or 2 is empty; give the gene's database and its id".into());
        } else if !terms::is_id(term) {
            return Err(wrong(5, term, "a term's id, such as GO:0005634,"));
        } else if evidence.is_empty() {
            return Err(wrong(7, evidence, "an evidence code, such as IDA,"));
        }
        let aspect = match aspect {
            "F" | "f" => Aspect::Function,
            "P" | "p" => Aspect::Process,
            "C" | "c" => Aspect::Component,
            _ => return Err(wrong(9, aspect, "F, P or C")),
        };
        let (mut negated, mut relation) = (false, None);
        for qualifier in qualifiers.split('|').filter_map(cells::given) {
            match RELATIONS.iter().find(|[name, ..]| name.eq_ignore_ascii_case(qualifier)) {
                None if qualifier.eq_ignore_ascii_case("NOT") => negated = true,
                Some(known) if relation.is_none() => relation = Some(known),
                _ => {
                    return Err(wrong(
                        4,
                        qualifiers,
                        "one relation, such as enables or NOT|enables,",
                    ));
                }
            }
        }
        // MGI repeats its prefix in the id.
        let has_prefix = id.strip_prefix(database).is_some_and(|rest| rest.starts_with(':'));
        let gene = if has_prefix { id.to_owned() } else { format!("{database}:{id}") };
        let [extension, form] =
            [extension, form].map(|cell| cells::given(cell).unwrap_or_default());
        Ok(Row {
            gene,
            symbol,
            negated,
            relation,
            term,
            references,
            evidence,
            aspect,
            other_taxon: taxon.split_once('|').map_or("", |(_, other)| other),
            extension,
            form,
        })
    }
}
