import json
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import MappingProxyType, SimpleNamespace

import pytest
from support import CONLLU, KB, STATEMENTS, comparable, event, fact, json_lines

from framewright import FramewrightWarning, Model, build

EVENTS = [json.loads(line) for line in KB.read_text().splitlines()]


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"n": 3, "explain": True}, ["-n3", "--explain"]),
        ({"tense": "past", "scorer": "m2"}, ["--tense=past", "--scorer=m2"]),
        (
            {"scorer": "cases", "similarity": "distance", "explain": True},
            ["--scorer=cases", "--similarity=distance", "--explain"],
        ),
    ],
)
def test_candidates_are_the_commands(model, model_path, options, flags):
    expected = json_lines("generate", "--model", model_path, KB, *flags)
    for events in (None, KB, str(KB), EVENTS):
        assert comparable(model.generate_all(events, **options)) == expected
    candidates = [line.get("candidates", []) for line in expected]
    assert comparable(model.generate(iter(EVENTS), **options)) == candidates
    assert comparable(model.generate(EVENTS[0], **options)) == candidates[0]


def test_indra_statements_are_taken_as_dicts_and_as_objects(model, model_path):
    statements = json.loads(STATEMENTS.read_text())
    lines = json_lines("generate", "--model", model_path, STATEMENTS)
    expected = [line["candidates"] for line in lines]
    objects = [SimpleNamespace(to_json=own.copy) for own in statements]
    assert comparable(model.generate(statements)) == expected
    assert comparable(model.generate(objects)) == expected
    assert model.generate(objects[0])[0].references == ["PMID:7"]


def test_a_list_may_mix_kinds_of_records(model):
    statement = json.loads(STATEMENTS.read_text())[2]
    records = [MappingProxyType(fact("ATM", "activates", "p53")), statement, EVENTS[0]]
    assert model.generate(records) == [model.generate(record) for record in records]


def test_an_empty_list_is_not_the_models_own_events(model):
    assert model.generate([]) == model.generate_all([]) == model.describe([]) == []


def test_spans_slice_text_beyond_ascii(model):
    names = ["TNF𝛼", "NF-κB", "IκBα"]
    inner = event("Phosphorylation", Cause=names[1], Theme=names[2])
    outer = event("Positive_regulation", Cause=names[0])
    outer["args"].append({"role": "Theme", "event_arg": inner})
    [best] = model.generate(outer)
    links = [best.links[0], *best.links[1].links]
    assert [best.text[slice(*link.span)] for link in links] == names


def test_a_pinned_sentence_says_so():
    Path("pins.tsv").write_text(
        "id\tsentence\ne12\tOxygen crosses the plasma membrane."
    )
    build(kb=KB, corpus=CONLLU, overrides="pins.tsv", no_wordnet=True, out="m")
    pinned, other = Model.open("m").generate(EVENTS[11], 2)
    assert pinned.text == "Oxygen crosses the plasma membrane."
    assert (pinned.pinned, other.pinned) == (True, False)


def test_a_mistyped_name_is_warned_of_once(model):
    mistyped = event("Photosinthesis", result="Sugar")
    with pytest.warns(FramewrightWarning, match="Photosynthesis") as caught:
        assert model.generate(mistyped) == model.generate(mistyped)
    assert [warning.filename for warning in caught] == [__file__]


def nested(depth):
    inner = event("Move", object="Water")
    for _ in range(depth):
        inner = {"event": "Block", "args": [{"role": "object", "event_arg": inner}]}
    return inner


@pytest.mark.parametrize(
    ("given", "kind", "message"),
    [
        ({}, ValueError, '^event: "event" is missing'),
        ([EVENTS[0], {"event": "Move"}], ValueError, r'^events\[1\]: "args"'),
        ({"type": "Nope", "subj": {}}, ValueError, "^event: INDRA has no type"),
        (event("Move", object=float("nan")), ValueError, "^event: "),
        (event("Move", object="\ud800"), ValueError, "^event: "),
        (nested(100), ValueError, "^event: "),
        (nested(100_000), ValueError, "^event: "),
        (event("Move", object={1}), TypeError, "the type set"),
        ("kb.jsonl", TypeError, "must be a dict, not str"),
        (None, TypeError, "must be a dict, not NoneType"),
        ([[]], TypeError, r"events\[0\] must be a dict"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_bad_event_is_an_ordinary_exception(model, given, kind, message):
    with pytest.raises(kind, match=message):
        model.generate(given)


def test_a_record_of_several_events_is_left_to_generate_all(model):
    record = {"statements": json.loads(STATEMENTS.read_text())}
    with pytest.raises(ValueError, match="holds 3 events"):
        model.generate(record)
    assert [worded.id for worded in model.generate_all(record)] == ["s1", "s2", "s3"]


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"n": 0}, ValueError),
        ({"n": 1.5}, TypeError),
        ({"scorer": "best"}, ValueError),
        ({"tense": "future"}, ValueError),
        ({"similarity": None}, TypeError),
    ],
)
def test_a_bad_option_is_an_ordinary_exception(model, options, kind):
    with pytest.raises(kind):
        model.generate(EVENTS[0], **options)


def test_there_is_no_limit_to_n(model):
    assert model.generate(EVENTS[0], 10**30) == model.generate(EVENTS[0], 1000)


def test_what_is_no_model_is_refused(model_path):
    Path("cut").write_bytes(model_path.read_bytes()[:-9])
    faults = {
        "missing": FileNotFoundError,
        ".": IsADirectoryError,
        "cut": ValueError,
        KB: ValueError,
        3: TypeError,
    }
    for path, kind in faults.items():
        with pytest.raises(kind):
            Model.open(path)
    with pytest.raises(TypeError, match="Model.open"):
        Model(model_path)


def test_one_model_serves_several_threads(model, model_path):
    def work(shared, index):
        own = EVENTS[index % len(EVENTS)]
        return shared.generate(own, 2, explain=True), shared.describe(own)

    other = Model.open(model_path)
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda index: work(model, index), range(96)))
    assert results == [work(other, index) for index in range(len(EVENTS))] * 8


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_one_model_serves_forked_processes(model, model_path):
    expected = Model.open(model_path).generate(EVENTS, explain=True)
    context = multiprocessing.get_context("fork")
    start = context.Barrier(4)

    def work():
        start.wait()
        assert model.generate(EVENTS, explain=True) == expected

    processes = [context.Process(target=work) for _ in range(start.parties)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert {process.exitcode for process in processes} == {0}


def test_results_can_be_pickled(model):
    results = model.generate_all(explain=True), model.describe()
    assert pickle.loads(pickle.dumps(results)) == results
