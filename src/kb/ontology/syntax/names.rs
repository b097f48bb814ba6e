//! Spells every name one way, whether the file gave it as an IRI, a CURIE or a bare word.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::input::table;
use crate::kb::ontology::statement::Name;

pub const OBO: &str = "http://purl.obolibrary.org/obo/";
/// The prefix of GO-CAM models and their individuals.
pub const GO_MODEL: &str = "gomodel:";
/// Where the terms of OBO ontologies are found, as the table of namespaces spells IRIs.
const OBO_HOMES: [&str; 2] = ["purl.obolibrary.org/obo/", "identifiers.org/obo/"];

/// The start of an IRI, its prefix and its kind.
static NAMESPACES: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| table::built_in(include_str!("data/namespaces.tsv")).collect());

/// The one spelling of a name. A name that is already spelt so is unchanged.
pub fn canonical(iri_or_curie: &str) -> Name {
    let name = iri_or_curie;
    if let Some(address) = name.strip_prefix("http://").or_else(|| name.strip_prefix("https://")) {
        let address = address.strip_prefix("www.").unwrap_or(address);
        return shortened(address).unwrap_or_else(|| name.to_owned());
    }
    match name.split_once(':') {
        Some(("obo", local)) => canonical(&format!("{OBO}{local}")),
        Some(("", local)) if !local.is_empty() => local.to_owned(),
        Some((prefix, local)) => curie(prefix, local),
        // An IRI that is relative to a file with no base.
        None => name.strip_prefix('#').filter(|local| !local.is_empty()).unwrap_or(name).to_owned(),
    }
}

fn shortened(address: &str) -> Option<Name> {
    let listed = |address: &str| {
        NAMESPACES.iter().find_map(|[start, prefix, _]| {
            address.strip_prefix(start).filter(|local| !local.is_empty()).map(|l| curie(prefix, l))
        })
    };
    listed(address)
        .or_else(|| obo_name(OBO_HOMES.iter().find_map(|home| address.strip_prefix(home))?))
        .or_else(|| {
            // The registry's newer form is a CURIE: identifiers.org/uniprot:P18428.
            let (prefix, local) = address.strip_prefix("identifiers.org/")?.split_once(':')?;
            listed(&format!("identifiers.org/{}/{local}", prefix.to_lowercase()))
                .or_else(|| (!prefix.contains('/')).then(|| curie(prefix, local)))
        })
}

/// Some databases have their prefix in the identifier too: `MGI:MGI:97490` is `MGI:97490`.
fn curie(prefix: &str, mut local: &str) -> Name {
    while let Some(rest) = local.strip_prefix(prefix).and_then(|rest| rest.strip_prefix(':')) {
        local = rest;
    }
    [prefix, ":", local].concat()
}

/// The OBO identifier for what follows `/obo/` in a PURL, unless that is a file or a folder.
fn obo_name(path: &str) -> Option<Name> {
    if let Some((_, local)) = path.split_once('#') {
        return (!local.is_empty()).then(|| local.to_owned());
    }
    if path.is_empty() || path.contains('/') || path.ends_with(".owl") || path.ends_with(".obo") {
        return None;
    }
    // Either part may hold an underscore: APOLLO_SV_00000001, NCBITaxon_species_group.
    let parts = path
        .rsplit_once('_')
        .filter(|(_, local)| is_number(local))
        .or_else(|| path.split_once('_').filter(|(prefix, _)| prefix.contains(char::is_uppercase)));
    Some(parts.map_or_else(|| path.to_owned(), |(prefix, local)| curie(prefix, local)))
}

/// The one spelling of a reference to PubMed or a DOI: `PMID:7` for "pubmed: 7".
pub fn publication(reference: &str) -> Option<String> {
    let (database, id) = reference.split_once(':')?;
    match (database.trim().to_ascii_lowercase().as_str(), id.trim()) {
        ("pmid" | "pubmed", id) if is_number(id) => Some(format!("PMID:{id}")),
        ("doi", id) if id.starts_with("10.") => Some(format!("DOI:{id}")),
        _ => None,
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn kind(name: &str) -> Option<&'static str> {
    let (prefix, _) = name.split_once(':')?;
    NAMESPACES.iter().find(|row| row[1] == prefix).map(|row| row[2])
}

/// Whether a name belongs to RDF, OWL or their like.
pub fn is_built_in(name: &str) -> bool {
    kind(name) == Some("language")
}

/// Whether a property is known to describe terms or models, and so relates no individuals.
pub fn is_metadata(name: &str) -> bool {
    matches!(kind(name), Some("language" | "metadata"))
}

/// The prefixes that a file declares, without their colons.
#[derive(Default)]
pub struct Prefixes(HashMap<String, String>);

impl Prefixes {
    pub fn declare(&mut self, prefix: &str, iri: &str) {
        self.0.insert(prefix.trim_end_matches(':').to_owned(), iri.to_owned());
    }

    /// The IRI that a CURIE stands for, or the CURIE itself if its prefix is not declared.
    pub fn expand(&self, curie: &str) -> String {
        let expanded = curie
            .split_once(':')
            .and_then(|(prefix, local)| Some([self.0.get(prefix)?, local].concat()));
        expanded.unwrap_or_else(|| curie.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_the_one_name() {
        for (spelling, name) in [
            ("http://purl.obolibrary.org/obo/GO_0006810", "GO:0006810"),
            ("https://purl.obolibrary.org/obo/PR_P18428", "PR:P18428"),
            ("obo:GO_0006810", "GO:0006810"),
            ("obo:APOLLO_SV_00000001", "APOLLO_SV:00000001"),
            ("obo:NCBITaxon_species_group", "NCBITaxon:species_group"),
            ("obo:go#has_primary_input", "has_primary_input"),
            ("obo:has_start", "has_start"),
            ("obo:go_import.owl", "http://purl.obolibrary.org/obo/go_import.owl"),
            ("obo:go/extensions/reacto.owl#REACTO_R-HSA-1", "Reactome:R-HSA-1"),
            ("http://identifiers.org/uniprot/P18428", "UniProtKB:P18428"),
            ("https://identifiers.org/uniprot:P18428", "UniProtKB:P18428"),
            ("https://identifiers.org/CL:0000000", "CL:0000000"),
            ("http://identifiers.org/mgi/MGI:97490", "MGI:97490"),
            ("http://www.informatics.jax.org/accession/MGI:MGI:97490", "MGI:97490"),
            ("MGI:MGI:97490", "MGI:97490"),
            ("http://model.geneontology.org/a/b", "gomodel:a/b"),
            ("http://www.w3.org/2002/07/owl#Thing", "owl:Thing"),
            (":Block", "Block"),
            ("#Block", "Block"),
            ("http://example.org/cell#Block", "http://example.org/cell#Block"),
            ("urn:cell:Block", "urn:cell:Block"),
        ] {
            assert_eq!(canonical(spelling), name);
            assert_eq!(canonical(name), name);
        }
    }
}
