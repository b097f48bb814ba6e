//! The options that name a knowledge base and its words.

use std::path::PathBuf;

use clap::Args;

use crate::build::Builder;

#[derive(Args)]
#[command(next_help_heading = "Knowledge base")]
pub struct Knowledge {
    /// Ontologies, GO-CAM, BioPAX, GAF, INDRA, KGX, SIF, standoff, facts or events; files or folders
    #[arg(long, value_name = "PATH", num_args = 1..)]
    kb: Vec<PathBuf>,
    /// A class whose subclasses are events, by its IRI, CURIE or label
    #[arg(long, value_name = "CLASS", num_args = 1..)]
    event_root: Vec<String>,
    /// Read RDF as plain facts, one for each triple, and not as an ontology
    #[arg(long)]
    facts: bool,
    /// Tables of words (earlier rows are preferred), MeSH descriptors, and lists of synonyms
    #[arg(long, value_name = "PATH", num_args = 1..)]
    lexicon: Vec<PathBuf>,
    /// WordNet's database, for the verbs behind nouns and the similarity of cases [default: the installed one]
    #[arg(long, value_name = "DIR")]
    wordnet: Option<PathBuf>,
    /// Do without WordNet even where it is installed
    #[arg(long, conflicts_with = "wordnet")]
    no_wordnet: bool,
    /// Tables of role profiles, in TSV or CSV
    #[arg(long, value_name = "FILE", num_args = 1..)]
    roles: Vec<PathBuf>,
    /// Sentences to pin: the report's download, an edited CSV of `generate`, or a table of id and sentence
    #[arg(long, value_name = "FILE", num_args = 1..)]
    overrides: Vec<PathBuf>,
    /// Add the sentences of the KB's own definitions to the corpus
    #[arg(long, requires = "kb")]
    definitions: bool,
}

impl Knowledge {
    /// A builder with these settings.
    pub fn builder(&self) -> Builder {
        let mut builder = Builder::new()
            .kb(&self.kb)
            .event_roots(&self.event_root)
            .lexicon(&self.lexicon)
            .roles(&self.roles)
            .overrides(&self.overrides);
        if let Some(folder) = &self.wordnet {
            builder = builder.wordnet(folder);
        }
        if self.facts {
            builder = builder.facts();
        }
        if self.no_wordnet {
            builder = builder.no_wordnet();
        }
        if self.definitions { builder.definitions() } else { builder }
    }
}
