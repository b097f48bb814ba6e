//! `generate` as other programs call it. These run in the lightweight build too.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::common::{Folder, event, events, with_fixtures};
use serde_json::json;

const GOOD: &str = "Phosphorylation Cause=ATM Theme=p53";
const SENTENCE: &str = "ATM phosphorylates p53.";

fn model() -> Folder {
    let folder = with_fixtures(&["formats/v1.model"]);
    folder.write("model", folder.read("v1.model"));
    folder
}

fn spawn(folder: &Folder, events: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_framewright"));
    command.current_dir(folder.path("")).args(["generate", "--model", "model", events]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn json_lines_give_links_with_spans_in_characters() {
    let mut given = event("Phosphorylation Cause=PKCδ Theme=IκBα");
    given["id"] = "e1".into();
    given["speculated"] = true.into();
    let mut output = model()
        .pipe("generate --model model - --format jsonl", given.to_string())
        .ends(0, &[])
        .json();
    assert!(output["candidates"][0]["score"].take().as_f64().unwrap() < 0.0);
    let expected = json!({"id": "e1", "candidates": [{
        "text": "PKCδ phosphorylates IκBα.", "verb": "phosphorylate", "frame": "nsubj,VB,dobj", "score": null,
        "unsaid": ["speculated: true"], "review": [], "references": [],
        "links": [
            {"role": "Cause", "entity": "PKCδ", "slot": "nsubj", "span": [0, 4]},
            {"role": "Theme", "entity": "IκBα", "slot": "dobj", "span": [20, 24]},
        ],
    }]});
    assert_eq!(output, expected);
}

#[test]
fn text_has_a_blank_line_after_each_n_best_list() {
    let out = model().pipe("generate --model model - -n 2", events(&[GOOD, GOOD])).out;
    assert_eq!(out, format!("{SENTENCE}\np53 is phosphorylated by ATM.\n\n").repeat(2));
}

#[test]
fn csv_has_a_header_and_no_formulas() {
    let folder = model();
    let mut given = event("Phosphorylation Cause=@A1 Theme=a1 Theme=b1 Theme=c1");
    given["id"] = "=1".into();
    let out = folder.pipe("generate --model model - --format csv", given.to_string()).out;
    let header = "id,rank,text,verb,frame,score,unsaid\n";
    assert!(
        out.starts_with(&format!(
            "{header}'=1,1,\"'@A1 phosphorylates a1, b1 and c1.\",phosphorylate,"
        )),
        "{out}"
    );
    assert_eq!(folder.ok("generate --model model - --format csv").out, header);
}

#[test]
fn csv_has_a_byte_order_mark_only_on_request() {
    let (folder, given) = (model(), events(&["Phosphorylation Cause=PKCδ Theme=a;b"]));
    let plain = folder.pipe("generate --model model - --format csv", &*given).ends(0, &["--bom"]);
    assert!(plain.out.starts_with("id,") && plain.out.contains(",\"PKCδ phos"), "{}", plain.out);
    let marked = folder.pipe("generate --model model - --format csv --bom", given).ends(0, &[]);
    assert_eq!((marked.out, marked.err), (format!("\u{feff}{}", plain.out), String::new()));
}

#[test]
fn a_mistyped_name_is_worded_and_gets_one_suggestion() {
    let folder = model();
    let slips = ["Blcok agnet=wall object=water"; 2];
    let run = folder.pipe("generate --model model -", events(&slips));
    let run =
        run.ends(0, &["type \"Blcok\"", "mean \"Block\"?", "role \"agnet\"", "mean \"agent\"?"]);
    assert_eq!((run.out.lines().count(), run.err.matches("did you mean").count()), (2, 2));
    let new_names = ["Unblock agent=wall cofactor=zinc", "Seal Theme2=door", "Block object=water"];
    assert_eq!(folder.pipe("generate --model model -", events(&new_names)).err, "");
    folder.run("generate --model model --scorer bland").ends(2, &["similar value exists: 'blend'"]);
}

#[test]
fn completions_name_the_commands_options_and_scorers() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Folder::new().ok(&format!("completions {shell}")).out;
        assert!(["generate", "explain", "m2-ling"].iter().all(|word| script.contains(word)));
    }
}

#[test]
fn an_event_without_a_candidate_keeps_its_line() {
    let run = model()
        .pipe("generate --model model - --scorer m1", events(&[GOOD]))
        .ends(0, &["no candidate for 1 event"]);
    assert_eq!(run.out, "\n");
}

#[test]
fn a_bad_event_is_named_and_does_not_stop_the_others() {
    let folder = model();
    let with = |args: Vec<String>| event(&format!("Move {}", args.join(" "))).to_string();
    let nested = |depth| {
        (0..depth).fold(
            event(GOOD),
            |inner, _| json!({"event": "Inhibit", "args": [{"role": "Theme", "event_arg": inner}]}),
        )
    };
    let bad = [
        ("{\"event\": \"Move\"".to_owned(), "not JSON"),
        ("[]".to_owned(), "JSON object"),
        (r#"{"args": []}"#.to_owned(), "\"event\" is missing"),
        (
            r#"{"event": "Move", "args": [{"role": "agent"}]}"#.to_owned(),
            "\"entity\" or \"event_arg\"",
        ),
        (
            r#"{"event": "Move", "args": [{"role": "agent", "entity": " "}]}"#.to_owned(),
            "\"entity\" is empty",
        ),
        (r#"{"event": "Move", "args": [], "negated": "no"}"#.to_owned(), "true or false"),
        (with((0..33).map(|role| format!("r{role}=x")).collect()), "32 distinct roles"),
        (with(vec!["object=x".into(); 1001]), "1000 participants"),
        (with(vec![format!("object={}", "x".repeat(10_001))]), "10000 bytes"),
        (nested(17).to_string(), "16 deep"),
        (nested(60).to_string(), "16 deep"),
        ("x".repeat(3 << 20), "limit of 1 MiB"),
    ];
    for (line, cause) in bad {
        folder.write("events", format!("{0}{line}\n{0}", events(&[GOOD])));
        let run = folder.run("generate --model model events").ends(3, &["events:2: ", cause]);
        assert_eq!(run.out, format!("{SENTENCE}\n").repeat(2));
    }
    folder.run("generate --model model missing").ends(1, &["missing: "]);
}

#[test]
fn a_model_that_is_damaged_foreign_or_newer_is_refused() {
    let folder = with_fixtures(&["formats/v1.model", "formats/v1.counts"]);
    let whole = folder.read("v1.model");
    let changed = |at: usize| [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat();
    let files = [
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (changed(whole.len() - 1), "checksum of section `examples`"),
        (changed(20), "checksum of the header"),
        (changed(8), "upgrade Framewright"),
        (Vec::new(), "not a Framewright model"),
        (folder.read("v1.counts"), "a counts file, not a model"),
    ];
    for (bytes, cause) in files {
        folder.write("model", bytes);
        for command in ["generate --explain", "inspect"] {
            assert_eq!(
                folder.run(&format!("{command} --model model")).ends(1, &["model: ", cause]).out,
                ""
            );
        }
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = model();
    folder.run("generate --model model --scorer gold").ends(2, &["evaluate"]);
    folder.run("generate --model model --scorer m3").ends(2, &["m2-ling"]);
    folder.run("generate --model model -n 0").ends(2, &[]);
    folder
        .run("inspect --model model --event Nothing")
        .ends(1, &["no event type \"Nothing\"", "Block"]);
}

#[test]
fn each_line_of_standard_input_is_answered_as_it_arrives() {
    let folder = model();
    let mut child = spawn(&folder, "-");
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for _ in 0..3 {
        input.write_all(events(&[GOOD]).as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SENTENCE);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = model();
    folder.write("events", events(&[GOOD]).repeat(10_000));
    let mut child = spawn(&folder, "events");
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
