//! Short ways to write text that is not parsed.

use crate::common::{Folder, events, with_fixtures};

/// Mines with a parser that logs its input to `log`.
pub const PARSER: &str = "--parser ./parser";

/// A folder with `kb.jsonl`, whose one event is `Block`, and the program of [`PARSER`].
#[cfg(unix)]
pub fn with_parser() -> Folder {
    use std::os::unix::fs::PermissionsExt;
    let folder = with_fixtures(&["parser/second-word.sh"]);
    folder.write("kb.jsonl", events(&["Block agent=Filter object=Ion"]));
    folder.write("parser", "#!/bin/sh\nexec sh second-word.sh log\n");
    std::fs::set_permissions(folder.path("parser"), PermissionsExt::from_mode(0o755)).unwrap();
    folder
}

pub fn article(id: &str, text: &str) -> String {
    let front = format!(
        "<front><article-meta><article-id pub-id-type=\"pmc\">{id}</article-id></article-meta></front>"
    );
    format!("<article>{front}<body><p>{text}</p></body></article>")
}

/// PubMed records, each a PMID and its abstract, and the PMIDs that are deleted.
pub fn pubmed(records: &[(u32, &str)], deleted: &[u32]) -> String {
    let record = |(id, text): &(u32, &str)| {
        let article =
            format!("<Article><Abstract><AbstractText>{text}</AbstractText></Abstract></Article>");
        format!(
            "<PubmedArticle><MedlineCitation><PMID>{id}</PMID>{article}</MedlineCitation></PubmedArticle>\n"
        )
    };
    let records: String = records.iter().map(record).collect();
    let deleted: String = deleted.iter().map(|id| format!("<PMID>{id}</PMID>")).collect();
    format!(
        "<PubmedArticleSet>\n{records}<DeleteCitation>{deleted}</DeleteCitation></PubmedArticleSet>\n"
    )
}

pub fn tar(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive =
        tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}
