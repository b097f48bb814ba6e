//! Parses the sentences with the built-in parser, and writes them as CoNLL-U in their order.

use std::fmt::Write as _;
use std::io::{self, Write};

use framewright_parser::Parser;
use rayon::iter::{ParallelDrainRange, ParallelIterator};

use super::Sentences;
use crate::Options;
use crate::run::progress::Progress;
use crate::text::normalised;
use crate::threads::thread_pool;

/// A piece is parsed in a few milliseconds, and its rows stay in the processor's cache.
const PIECE_BYTES: usize = 16 << 10;
/// Threads wait for one another after this many pieces each.
const PIECES_A_THREAD: usize = 32;

/// Sentences that one thread parses at a time.
#[derive(Default)]
struct Piece {
    /// The number of the sentences before it.
    before: u64,
    /// One a line.
    text: String,
    /// The id of each document that begins here, after the number of its first sentence.
    openings: Vec<(u64, String)>,
}

impl Piece {
    fn conllu(&self, progress: &Progress) -> String {
        let (mut parser, mut out) = (Parser::new(), String::new());
        let (mut openings, mut number) = (self.openings.iter().peekable(), self.before);
        for sentence in self.text.split_terminator('\n') {
            number += 1;
            match openings.next_if(|(first, _)| *first == number) {
                Some((_, id)) if id.is_empty() => out.push_str("# newdoc\n"),
                Some((_, id)) => out.extend(["# newdoc id = ", id, "\n"]),
                None => {}
            }
            let tree = parser.parse(&normalised(sentence));
            // Writing to a string cannot fail.
            let _ = writeln!(out, "# sent_id = {number}\n# text = {}", tree.text());
            tree.write_conllu(&mut out);
        }
        progress.add_bytes(self.text.len() as u64);
        progress.add_sentences(number - self.before);
        out
    }
}

impl Sentences {
    /// Writes a tree for each sentence in CoNLL-U, and returns their number. Of the options, it heeds
    /// `threads`, `progress` and `stop`: the parser is always the built-in one.
    pub fn write_trees(&mut self, options: &Options, out: &mut impl Write) -> io::Result<u64> {
        let bytes = self.documents.iter().map(|(_, own)| own.lines.end - own.lines.start).sum();
        let progress = Progress::new("parsing", Some(bytes), options.progress);
        let threads = thread_pool(options.threads).map_err(io::Error::other)?;
        let mut write = |pieces: &mut Vec<Piece>| {
            let parse = |piece: Piece| options.stop.check().map(|()| piece.conllu(&progress));
            let trees: Result<Vec<String>, _> =
                threads.install(|| pieces.par_drain(..).map(parse).collect());
            let trees = trees.map_err(io::Error::other)?;
            trees.iter().try_for_each(|trees| out.write_all(trees.as_bytes()))
        };
        let (mut pieces, mut open, mut count) = (Vec::new(), Piece::default(), 0);
        for (spool, document) in &self.documents {
            open.openings.push((count + 1, normalised(&document.id)));
            self.spools[*spool].each_line(&document.lines, |line| {
                open.text.extend([line, "\n"]);
                count += 1;
                if open.text.len() >= PIECE_BYTES {
                    let next = Piece { before: count, ..Piece::default() };
                    pieces.push(std::mem::replace(&mut open, next));
                }
                let is_full = pieces.len() >= PIECES_A_THREAD * options.threads.get();
                if is_full { write(&mut pieces) } else { Ok(()) }
            })?;
        }
        pieces.push(open);
        write(&mut pieces)?;
        out.flush().map(|()| count)
    }
}
