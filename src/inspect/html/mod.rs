//! Writes the curator's report: one page that needs no other file and no network.
//!
//! The page is a fixed shell, a script and one block of JSON. Text from the knowledge base or the
//! corpus is only ever in that block, and the script only ever makes text nodes of it.

mod data;
mod events;
mod evidence;
mod groups;
mod roles;
mod strings;
mod types;
mod unlabelled;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use framewright_core::store::{replace, target_of};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::{Error, InputError, Model};
use data::Data;

/// The parts share one scope, and each uses only those before it.
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("page/data.js"),
    include_str!("page/naming.js"),
    include_str!("page/work.js"),
    include_str!("page/tables.js"),
    include_str!("page/concerns.js"),
    include_str!("page/state.js"),
    include_str!("page/search.js"),
    include_str!("page/parts.js"),
    include_str!("page/evidence.js"),
    include_str!("page/editor.js"),
    include_str!("page/sentences.js"),
    include_str!("page/graph.js"),
    include_str!("page/groups.js"),
    include_str!("page/changes.js"),
    include_str!("page/roles.js"),
    include_str!("page/frames.js"),
    include_str!("page/main.js"),
);

/// Writes the page of a model to `path`, atomically, unless that would replace a model.
pub fn write(model: &Model, path: &Path) -> Result<(), Error> {
    let failed = |cause: &str| Error::from(InputError::new(path.display(), cause));
    let target = target_of(path).map_err(|error| failed(&error.to_string()))?;
    if Model::open(&target).is_ok() {
        return Err(failed("--html would replace a model; name another file"));
    }
    let data = Data::of(model)?;
    replace(&target, |file| page(&data, BufWriter::new(file))).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => failed("its folder does not exist; make that first"),
        // The error's own text names the temporary file, which is gone.
        kind => failed(&format!("cannot write it: {kind}")),
    })
}

fn page(data: &Data, mut out: impl Write) -> io::Result<()> {
    let shell = include_str!("page/shell.html")
        .replace("/*STYLE*/", include_str!("page/style.css"))
        .replace("/*SCRIPT*/", SCRIPT);
    let (before, after) = shell.split_once("/*DATA*/").expect("the shell has a place for the data");
    out.write_all(before.as_bytes())?;
    data.serialize(&mut Serializer::with_formatter(&mut out, InScript))?;
    out.write_all(after.as_bytes())?;
    out.flush()
}

/// Writes JSON with no `<`, so that no string can end its script element or open a comment in it.
struct InScript;

impl Formatter for InScript {
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        for (index, part) in fragment.split('<').enumerate() {
            out.write_all(if index == 0 { b"" } else { b"\\u003c" })?;
            out.write_all(part.as_bytes())?;
        }
        Ok(())
    }
}
