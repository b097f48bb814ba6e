//! Maps the stanzas of an OBO file to statements.

use foldhash::{HashMap, HashSet};

use super::line::{Line, Value, ends_at_colon, unescape, words};
use crate::input::Fault;
use crate::kb::ontology::statement::{Expression, Name, Statement};
use crate::kb::ontology::syntax::names::{Prefixes, canonical, is_metadata};
use crate::kb::ontology::syntax::output::{Output, combined, is_wording};

/// The stanzas that are read. Any other is skipped.
#[derive(Clone, Copy, Debug)]
pub enum StanzaKind {
    Term,
    Typedef,
    Instance,
}

impl StanzaKind {
    pub fn of(heading: &str) -> Option<StanzaKind> {
        match heading.to_ascii_lowercase().as_str() {
            "term" => Some(StanzaKind::Term),
            "typedef" => Some(StanzaKind::Typedef),
            "instance" => Some(StanzaKind::Instance),
            _ => None,
        }
    }
}

/// A line's `! comment`, which by custom is the name of the term that the line points to.
struct Hint {
    relation: Option<Name>,
    term: Name,
    comment: String,
}

/// What a line points to: a term, or a relation and a term.
struct Target<'l> {
    relation: Option<Name>,
    term: Name,
    value: Value<'l>,
}

pub struct Stanzas<'o> {
    pub output: &'o mut Output,
    pub prefixes: Prefixes,
    /// Statements by their relation. They wait for the `Typedef`s, which come last.
    relationships: Vec<(Name, Statement)>,
    /// The relations that are annotation properties in OWL.
    metadata: HashSet<Name>,
    names: HashMap<Name, String>,
    hints: Vec<Hint>,
}

impl<'o> Stanzas<'o> {
    pub fn new(output: &'o mut Output) -> Stanzas<'o> {
        Stanzas {
            output,
            prefixes: Prefixes::default(),
            relationships: Vec::new(),
            metadata: HashSet::default(),
            names: HashMap::default(),
            hints: Vec::new(),
        }
    }

    pub fn add(&mut self, heading: &str, start: u64, lines: &[Line]) -> Result<(), Fault> {
        let Some(kind) = StanzaKind::of(heading) else { return Ok(()) };
        let mut ids = lines.iter().filter(|line| line.tag == "id");
        let id = ids.next().ok_or_else(|| {
            Fault::new(
                start,
                format_args!("this [{heading}] has no id; add one, unless the file is cut off"),
            )
        })?;
        if let Some(second) = ids.next() {
            let cause = format!(
                "this is the second id of the [{heading}] on line {start}; put a heading before it"
            );
            return Err(Fault::new(second.number, cause));
        }
        let id = self.term(id)?;
        for line in lines {
            self.annotation(&id, line)?;
        }
        match kind {
            StanzaKind::Term => self.class(&id, lines),
            StanzaKind::Typedef => self.relation(&id, lines),
            StanzaKind::Instance => self.instance(&id, lines),
        }
    }

    fn annotation(&mut self, id: &Name, line: &Line) -> Result<(), Fault> {
        let (property, text) = match line.tag.as_str() {
            "name" => {
                let name = unescape(line.text()?.text);
                self.names.insert(id.clone(), name.clone());
                ("rdfs:label".into(), name)
            }
            "def" => ("IAO:0000115".into(), line.quoted(&line.rest)?.0),
            "synonym" | "exact_synonym" => {
                let (text, after) = line.quoted(&line.rest)?;
                let scope = after.trim_start().split([' ', '\t', '[']).next().unwrap_or_default();
                if line.tag == "synonym" && !scope.eq_ignore_ascii_case("exact") {
                    return Ok(());
                }
                ("oboInOwl:hasExactSynonym".into(), text)
            }
            "alt_id" if !line.rest.is_empty() => {
                ("oboInOwl:hasAlternativeId".into(), self.name(line.text()?.text))
            }
            "is_obsolete" => ("owl:deprecated".into(), is_true(line)?.to_string()),
            "property_value" => match line.rest.split_once(char::is_whitespace) {
                Some((property, value)) if value.trim_start().starts_with('"') => {
                    (self.name(property), line.quoted(value.trim_start())?.0)
                }
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        self.output.annotate(id, &property, &text, "");
        Ok(())
    }

    fn class(&mut self, id: &Name, lines: &[Line]) -> Result<(), Fault> {
        for line in lines {
            match line.tag.as_str() {
                "is_a" | "relationship" => {
                    let target = self.target(line, Some(line.tag == "relationship"))?;
                    let statement = Statement::SubClass(id.clone(), expression(&target, line)?);
                    match target.relation {
                        Some(relation) => self.relationships.push((relation, statement)),
                        None => self.output.give(statement),
                    }
                }
                "equivalent_to" => {
                    let other = self.term(line)?;
                    for (one, other) in [(id, &other), (&other, id)] {
                        let other = Expression::Class(other.clone());
                        self.output.give(Statement::Equivalent(one.clone(), other));
                    }
                }
                _ => {}
            }
        }
        self.definition(id, lines, "intersection_of", Expression::And)?;
        self.definition(id, lines, "union_of", Expression::Or)
    }

    /// All the lines with one tag make one expression.
    fn definition(
        &mut self,
        id: &Name,
        lines: &[Line],
        tag: &str,
        combine: fn(Vec<Expression>) -> Expression,
    ) -> Result<(), Fault> {
        let lines: Vec<&Line> = lines.iter().filter(|line| line.tag == tag).collect();
        let operands = lines.iter().map(|line| expression(&self.target(line, None)?, line));
        let operands = operands.collect::<Result<_, _>>()?;
        match lines.as_slice() {
            [] => {}
            [line] => {
                return Err(line.fault("is the only one of its term, which needs two or none"));
            }
            _ => self.output.give(Statement::Equivalent(id.clone(), combined(combine, operands))),
        }
        Ok(())
    }

    fn relation(&mut self, id: &Name, lines: &[Line]) -> Result<(), Fault> {
        for line in lines {
            match line.tag.as_str() {
                "is_a" | "inverse_of" => {
                    let statement = if line.tag == "is_a" {
                        Statement::SubRelation
                    } else {
                        Statement::Inverse
                    };
                    let other = self.term(line)?;
                    self.relationships.push((id.clone(), statement(id.clone(), other)));
                }
                "xref" | "xref_analog" => {
                    let xref = line.text()?.text.split_whitespace().next().unwrap_or_default();
                    self.output.annotate(id, "oboInOwl:hasDbXref", &unescape(xref), "");
                }
                "is_metadata_tag" if is_true(line)? => {
                    self.metadata.insert(id.clone());
                }
                _ => {}
            }
        }
        if !self.metadata.contains(id) {
            self.output.declare_relation(id.clone());
        }
        Ok(())
    }

    fn instance(&mut self, id: &Name, lines: &[Line]) -> Result<(), Fault> {
        for line in lines {
            let is_discourse = match line.tag.as_str() {
                "instance_of" => {
                    let class = Expression::Class(self.term(line)?);
                    self.output.give(Statement::Instance(id.clone(), class));
                    false
                }
                "relationship" => true,
                // A literal is in quotes or is followed by its datatype.
                "property_value" => {
                    let words: Vec<&str> = line.text()?.text.split_whitespace().collect();
                    words.len() <= 2 && !words.iter().any(|word| word.starts_with('"'))
                }
                _ => false,
            };
            if is_discourse
                && let Target { relation: Some(relation), term: object, .. } =
                    self.target(line, Some(true))?
            {
                let (subject, key) = (id.clone(), relation.clone());
                self.relationships
                    .push((key, Statement::Fact { subject, relation, object, holds: true }));
            }
        }
        Ok(())
    }

    fn name(&self, identifier: &str) -> Name {
        canonical(&self.prefixes.expand(&unescape(identifier)))
    }

    fn term(&mut self, line: &Line) -> Result<Name, Fault> {
        Ok(self.target(line, Some(false))?.term)
    }

    /// `has_relation` is `None` where the tag allows both forms.
    fn target<'l>(
        &mut self,
        line: &'l Line,
        has_relation: Option<bool>,
    ) -> Result<Target<'l>, Fault> {
        let value = line.identifiers()?;
        let words = words(value.text);
        let (relation, term) = match (words.as_slice(), has_relation) {
            ([term], None | Some(false)) => (None, term),
            ([relation, term], None | Some(true)) => (Some(self.name(relation)), term),
            (_, Some(false)) => return Err(line.fault("needs one identifier, without spaces")),
            _ => return Err(line.fault("needs a relation and a term")),
        };
        if ends_at_colon(term) {
            return Err(line.fault("has an identifier that ends at its colon"));
        }
        let term = self.name(term);
        if !value.comment.is_empty() && !self.names.contains_key(&term) {
            // A remark may come first: `! implied link ! transport`.
            let comment = value.comment.rsplit(" ! ").next().unwrap_or_default().to_owned();
            self.hints.push(Hint { relation: relation.clone(), term: term.clone(), comment });
        }
        Ok(Target { relation, term, value })
    }

    pub fn finish(mut self) {
        for (relation, statement) in self.relationships {
            if !self.metadata.contains(&relation)
                && !is_metadata(&relation)
                && !is_wording(&relation)
            {
                self.output.give(statement);
            }
        }
        // Those without a relation are the surest.
        self.hints.sort_by_key(|hint| hint.relation.is_some());
        for hint in &self.hints {
            if !self.names.contains_key(&hint.term)
                && let Some(label) = hint.label(&self.names)
            {
                self.output.annotate(&hint.term, "rdfs:label", label, "");
                self.names.insert(hint.term.clone(), label.to_owned());
            }
        }
    }
}

impl Hint {
    /// Where a relation is written as a CURIE, the OWL API puts its name before the term's, or alone
    /// if the term has none. Without the relation's name the two cannot be told apart.
    fn label(&self, names: &HashMap<Name, String>) -> Option<&str> {
        let Some(relation) = self.relation.as_ref().filter(|relation| relation.contains(':'))
        else {
            return Some(&self.comment);
        };
        match self.comment.strip_prefix(names.get(relation)?) {
            Some("") => None,
            Some(rest) if rest.starts_with(' ') => Some(rest),
            _ => Some(&self.comment),
        }
    }
}

fn is_true(line: &Line) -> Result<bool, Fault> {
    let value = line.identifiers()?.text.to_lowercase();
    value.parse().map_err(|_| line.fault("is neither true nor false"))
}

fn expression(Target { relation, term, value }: &Target, line: &Line) -> Result<Expression, Fault> {
    let condition = ["gci_relation", "gci_filler"].map(|name| value.qualifier(name));
    if condition.iter().any(Option::is_some) {
        let [on, filler] = condition.map(Option::unwrap_or_default);
        let claim = relation.as_deref().unwrap_or("SubClassOf");
        return Ok(Expression::Unsupported(format!("{claim}({term}) if {on}({filler})")));
    }
    let class = Expression::Class(term.clone());
    let Some(relation) = relation else { return Ok(class) };
    let filler = || Box::new(class.clone());
    let mut all = Vec::new();
    for (name, is_least, is_most) in [
        ("cardinality", true, true),
        ("minCardinality", true, false),
        ("maxCardinality", false, true),
    ] {
        let Some(number) = value.qualifier(name) else { continue };
        let number =
            number.parse().map_err(|_| line.fault("has a cardinality that is no whole number"))?;
        let (least, most) = (if is_least { number } else { 0 }, is_most.then_some(number));
        all.push(Expression::Count { relation: relation.clone(), least, most, filler: filler() });
    }
    let is_set = |name| value.qualifier(name).is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    if is_set("all_only") {
        all.push(Expression::Only(relation.clone(), filler()));
    }
    if all.is_empty() || is_set("all_some") {
        all.push(Expression::Some(relation.clone(), filler()));
    }
    Ok(combined(Expression::And, all))
}
