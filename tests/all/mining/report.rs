//! The page of a new model. The ignored tests open it in headless Chromium.

use crate::common::{Folder, with_fixtures};
use crate::report::{block, has_string, page};

#[cfg(unix)]
mod moving;
#[cfg(unix)]
mod reviewing;

/// Text that would run, load or hide something if a page took it for markup.
mod markup {
    use super::*;
    use serde_json::json;

    pub const IN_KB: &str = "</script><img src=kb.png onerror=window.ran=1><!--<script>&amp;";
    pub const IN_CORPUS: &str = "</SCRIPT><script>window.ran=1</script><b>/*DATA*/";

    /// A model with it in an id, a type, a role, an entity, a corpus sentence and its document's id.
    pub fn model() -> Folder {
        let folder = Folder::new();
        let mut blocks = crate::common::event("Block agent=Filter object=Ion");
        blocks["id"] = IN_KB.into();
        let marked = json!({"event": IN_KB, "args": [{"role": IN_KB, "entity": IN_KB}]});
        folder.write("kb.jsonl", format!("{blocks}\n{marked}\n"));
        let words = "Filters/filter/NNS/2/nsubj block/VBP/0/root ions/ion/NNS/2/dobj @/SYM/2/punct";
        let corpus = crate::mining::models::conllu(&[(3, words)]).replace("= d1", "= <i>d1");
        folder.write("corpus.conllu", corpus.replace('@', IN_CORPUS));
        folder.ok("build --kb kb.jsonl --corpus corpus.conllu --out model");
        folder
    }

    #[test]
    fn cannot_end_the_block_of_data() {
        let page = page(&model(), "model");
        assert!(!block(&page).contains('<'));
        assert!(has_string(&page, IN_KB));
        assert!(has_string(&page, &format!("Filters block ions {IN_CORPUS}")));
    }
}

#[cfg(unix)]
mod in_chromium {
    use std::collections::BTreeSet;

    use super::*;
    use crate::mining::browser::Browser;

    pub const BEST: &str = "summary .sentence";
    const BLOCKS: &str = "Filters/filter/NNS/2/nsubj block/VBP/0/root ions/ion/NNS/2/dobj";

    pub fn open(folder: &Folder, model: &str) -> Browser {
        page(folder, model);
        Browser::open(&folder.path("page.html"))
    }

    /// Four events: two that the corpus has, one that it lacks, and one with an id and an unknown role.
    pub fn small_model(options: &str) -> Folder {
        let kb = crate::common::events(&[
            "Block agent=Filter object=Ion",
            "Block agent=Filter object=Ion site=Kidney",
            "Phosphorylation Cause=PKC𝛿 Theme=p53",
            "Block agent=@ r7=Water",
        ]);
        let folder = Folder::new();
        folder.write("kb.jsonl", kb.replace('@', "CHEBI:15377"));
        folder.write("corpus.conllu", crate::mining::models::conllu(&[(3, BLOCKS)]));
        folder.ok(&format!("build --kb kb.jsonl --corpus corpus.conllu --out model {options}"));
        folder
    }

    fn sentences(folder: &Folder, options: &str) -> Vec<String> {
        let run = folder.ok(&format!("generate --model model {options}"));
        run.out.lines().map(str::to_owned).collect()
    }

    /// The sentences of the small model as the page has them. The last needs review, and so comes first.
    fn in_order(folder: &Folder) -> Vec<String> {
        let mut all = sentences(folder, "");
        all.rotate_right(1);
        all
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn an_event_shows_its_roles_alternatives_evidence_and_frames() {
        let folder = small_model("");
        let mut page = open(&folder, "model");
        assert_eq!(page.texts(BEST), in_order(&folder));
        // The delta is one character and two UTF-16 units.
        let marks = page.each(".event:nth-child(4) mark", "`${e.dataset.role} ${e.textContent}`");
        assert_eq!(marks, ["Cause PKC𝛿", "Theme p53"]);
        let colours = page.each(
            ".event:is(:nth-child(2), :nth-child(3)) mark",
            "getComputedStyle(e).backgroundColor",
        );
        assert_eq!(colours[..2], colours[2..4]);
        assert_ne!(colours[0], colours[1]);
        let name = "getComputedStyle(e, '::after').content";
        assert!(page.each("mark", name)[0].contains("agent"));
        page.value("document.querySelector('#names').click()");
        assert_eq!(page.each("mark", name)[0], "none");

        page.click(".event:nth-child(2) summary", "");
        assert_eq!(page.texts(".others .sentence"), sentences(&folder, "-n 3")[1..3]);
        assert_eq!(page.texts(".attested"), ["Filters block ions"]);
        assert_eq!(page.texts(".attested strong"), ["Filters", "block", "ions"]);
        assert!(page.texts(".others ins").iter().any(|words| words.contains("blocked by")));
        assert!(page.texts(".key span").contains(&"nsubjpass subject of a passive".into()));
        assert_eq!(page.texts("cite"), ["“block” as nsubj, VB, dobj in d1"]);
        assert_eq!(page.texts(".frames td"), ["nsubj, VB, dobj", "3", ""]);
        assert!(!page.texts(".details")[0].contains("nearest"));

        page.click("summary", "kidney");
        assert!(page.texts(".details")[1].contains("The nearest sentence is:Filters block ions"));
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn the_notes_on_evidence_agree_in_a_model_that_keeps_no_sentences() {
        let folder = small_model("--no-examples");
        let mut page = open(&folder, "model");
        page.click("summary", "kidney");
        page.click("summary", "p53");
        let [attested, unattested] = &page.texts(".event[open]")[..] else { panic!() };
        for note in ["3 uses of its words", "are used 3 times", "--no-examples"] {
            assert!(attested.contains(note) && !unattested.contains(note), "{note}");
        }
        for note in ["no evidence", "The corpus never has"] {
            assert!(unattested.contains(note) && !attested.contains(note), "{note}");
        }
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_role_is_called_by_its_label_though_the_source_has_only_its_id() {
        let folder = Folder::with_model(&["Signaling RO:0002333=TLR4 RO:0012001=LPS"], &[], "");
        let mut page = open(&folder, "model");
        assert_eq!(page.texts(".args .role"), ["enabled by", "has small molecule activator"]);
        assert!(!page.texts("#view")[0].contains("RO:"));
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_pinned_sentence_and_a_denial_are_shown_as_such() {
        let mut event = crate::common::event("!Block agent=Filter object=Ion");
        event["id"] = "e1".into();
        let folder = Folder::new();
        folder.write("kb.jsonl", event.to_string());
        folder.write("pins.tsv", "id\tsentence\ne1\tIons pass freely.\n");
        folder.ok("build --kb kb.jsonl --overrides pins.tsv --out model");
        let mut page = open(&folder, "model");
        assert_eq!(page.texts(BEST), ["Ions pass freely."]);
        assert_eq!(page.texts(".badge"), ["pinned", "Leaves out Filter", "no evidence", "negated"]);
        assert_eq!(page.texts(".others .sentence"), sentences(&folder, "-n 4")[1..4]);
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn search_finds_the_events_that_have_every_word() {
        let folder = small_model("");
        let (mut page, all) = (open(&folder, "model"), sentences(&folder, ""));
        let searches: [(&str, &[usize]); 6] = [
            ("FILTER", &[0, 1]),
            ("kidney filter", &[1]),
            ("\"kidney filter\"", &[]),
            ("theme", &[2]),
            ("chebi:15", &[3]),
            (".*", &[]),
        ];
        for (typed, found) in searches {
            page.fill("#search", typed);
            let expected: Vec<&str> = found.iter().map(|&index| all[index].as_str()).collect();
            assert_eq!(page.texts(BEST), expected, "{typed}");
        }
        page.click(".empty a", "Show all");
        assert_eq!(page.texts(BEST), in_order(&folder));
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn each_concern_leads_to_its_events() {
        let folder = small_model("");
        let (mut page, all) = (open(&folder, "model"), sentences(&folder, ""));
        let concerns = [
            ("1 event to review", 3, "review"),
            ("1 event with no evidence", 2, "no evidence"),
            ("1 entity with no label", 3, "no label: CHEBI:15377"),
            ("1 role with no profile", 3, "no profile: r7"),
        ];
        assert_eq!(page.texts(".tile.warns"), concerns.map(|(tile, ..)| tile));
        for (tile, event, badge) in concerns {
            page.click(".tile", tile);
            assert_eq!(page.texts(BEST), [all[event].as_str()]);
            assert!(page.texts(".badge").iter().any(|own| own == badge), "{badge}");
        }
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_cell_of_the_heat_map_leads_to_its_sentences() {
        let folder = small_model("");
        let mut page = open(&folder, "model");
        page.click("#tabs a", "Roles");
        page.fill("#search", "object");
        assert_eq!(
            page.each(".heat td", "`${e.title}, ${e.textContent}%`"),
            ["object as dobj: 2, 100%"]
        );
        page.click(".heat td a", "100");
        assert_eq!(page.texts(BEST), sentences(&folder, "")[..2]);
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn markup_stays_text_and_fits_a_narrow_window() {
        let mut page = open(&markup::model(), "model");
        page.resize(360);
        page.click("summary", "");
        page.click(".event + .event summary", "");
        assert_eq!(page.texts("summary code"), [markup::IN_KB]);
        assert_eq!(page.texts(".attested"), [format!("Filters block ions {}", markup::IN_CORPUS)]);
        assert!(page.texts("cite")[0].ends_with("<i>d1"));
        for next in ["Roles", "Frames", "Sentences"] {
            assert!(page.texts("#view")[0].contains(markup::IN_KB));
            assert_eq!(page.texts("img, b, i, main script"), [""; 0]);
            assert_eq!(page.value("document.documentElement.scrollWidth <= innerWidth"), true);
            page.click("#tabs a", next);
        }
        page.fill("#search", markup::IN_KB);
        assert_eq!(page.texts("#status"), ["2 events"]);
        assert_eq!(page.value("'ran' in window"), false);
        assert!(matches!(page.requests()[..], [own] if own.ends_with("/page.html")));
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn fifty_thousand_events_keep_the_document_small() {
        const MOST_ELEMENTS: u64 = 2000;
        let event = |n| crate::common::events(&[&format!("Type{} agent=@{n:05}", n % 1000)]);
        let folder = Folder::new();
        folder.write("kb.jsonl", (0..50_000).map(event).collect::<String>().replace('@', "EX:"));
        folder.ok("build --kb kb.jsonl --out model");
        let mut page = open(&folder, "model");
        let steps = [
            (".pager a", "Last", "49,951–50,000 of 50,000 events"),
            (".tile", "50,000 entities", "1–50 of 50,000 events · no label · Clear"),
            ("#tabs a", "Frames", "1–50 of 1,000 event types"),
            ("#tabs a", "Sentences", "1–50 of 50,000 events"),
        ];
        for (selector, text, status) in steps {
            page.click(selector, text);
            assert_eq!(page.texts("#status"), [status]);
            let elements = page.value("document.querySelectorAll('*').length").as_u64().unwrap();
            assert!(elements < MOST_ELEMENTS, "{text}: {elements}");
        }
        page.fill("#search", "EX:43210");
        assert_eq!(page.texts("summary mark"), ["EX:43210"]);
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn stored_models_open_with_what_they_have() {
        let folder =
            with_fixtures(&["formats/v1.model", "formats/v2.model", "formats/v2-cases.model"]);
        for model in ["v1.model", "v2.model"] {
            let said = folder.ok(&format!("generate --model {model}")).out;
            let mut page = open(&folder, model);
            page.value("document.querySelectorAll('summary').forEach((e) => e.click())");
            let shown = BTreeSet::from_iter(page.texts(BEST));
            assert_eq!(shown, said.lines().map(String::from).collect());
        }
        let mut page = open(&folder, "v2-cases.model");
        assert_eq!(page.texts("#tabs a, .tile"), ["Verbs"]);
        assert_eq!(page.texts(".type h2"), ["accuse", "lose", "steal"]);
    }
}
