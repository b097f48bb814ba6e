//! The built-in parser. It runs in the calling thread, and is quicker than a look-up in a cache.

use std::sync::atomic::{AtomicU64, Ordering};

use super::ParserError;
use super::backend::{Backend, Parsed, ParserStatistics, Worker};

/// The rows of a sentence take about this many times its bytes.
const ROW_BYTES_PER_BYTE: usize = 10;

pub struct Builtin {
    identity: String,
    parsed: AtomicU64,
}

impl Default for Builtin {
    fn default() -> Builtin {
        let identity = format!("builtin {}", framewright_parser::version());
        Builtin { identity, parsed: AtomicU64::new(0) }
    }
}

impl Backend for Builtin {
    fn identity(&self) -> &str {
        &self.identity
    }

    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(BuiltinWorker { parser: framewright_parser::Parser::new(), parsed: &self.parsed })
    }

    fn statistics(&self) -> ParserStatistics {
        ParserStatistics {
            parsed: self.parsed.load(Ordering::Relaxed),
            ..ParserStatistics::default()
        }
    }
}

struct BuiltinWorker<'b> {
    parser: framewright_parser::Parser,
    parsed: &'b AtomicU64,
}

impl Worker for BuiltinWorker<'_> {
    fn parse(&mut self, sentences: &[&str]) -> Result<Vec<Parsed>, ParserError> {
        self.parsed.fetch_add(sentences.len() as u64, Ordering::Relaxed);
        let parse = |sentence: &&str| {
            let mut rows = String::with_capacity(ROW_BYTES_PER_BYTE * sentence.len());
            self.parser.parse(sentence).write_conllu(&mut rows);
            Ok(rows)
        };
        Ok(sentences.iter().map(parse).collect())
    }
}
