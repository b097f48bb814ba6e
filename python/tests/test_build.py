import errno
import fcntl
import inspect
import json
import logging
import re
import warnings
from pathlib import Path

import pytest
from support import CONLLU, FIXTURES, KB, LEXICON, TEXT, comparable, printed

from framewright import FramewrightWarning, Model, build

DEMO = {"kb": [KB], "corpus": [CONLLU], "no_wordnet": True}


def flags(options):
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            yield flag
        elif value:
            yield from [flag, *map(str, value if isinstance(value, list) else [value])]


@pytest.mark.filterwarnings("ignore::framewright.FramewrightWarning")
@pytest.mark.parametrize(
    "more",
    [
        {"corpus": [TEXT], "lexicon": [LEXICON], "threads": 1},
        {"corpus": None},
        {"cases": True, "max_cases": 5, "no_examples": True},
        {"wordnet": FIXTURES / "wordnet", "no_wordnet": False, "cases": True},
        {"corpus": FIXTURES / "raw", "exclude": "*.txt", "keep_retracted": True},
        {"kb": FIXTURES / "pathways/facts.ttl", "facts": True},
        {"kb": FIXTURES / "ontology/transport.obo", "definitions": True},
        {"corpus": None, "corpus_list": "list.txt", "overrides": "pins.tsv"},
    ],
    ids=lambda more: "-".join(more),
)
def test_the_model_and_the_report_are_the_commands(more):
    Path("list.txt").write_text(f"{CONLLU}\n")
    Path("pins.tsv").write_text("id\tsentence\ne1\tThe membrane keeps it out.\n")
    report = comparable(build(**DEMO | more, out="own.model"))
    printed("build", *flags(DEMO | more), "--out=other.model", "--report=report.json")
    assert Path("own.model").read_bytes() == Path("other.model").read_bytes()
    expected = comparable(json.loads(Path("report.json").read_text()))
    assert expected.pop("status") == 0
    assert report.pop("seconds").keys() == expected.pop("seconds").keys()
    assert report == expected


def test_each_option_of_the_command_is_an_argument():
    options = re.findall(
        r"^ +(?:-\w, )?--([\w-]+)", printed("build", "-h"), re.MULTILINE
    )
    own = {name.replace("_", "-") for name in inspect.signature(build).parameters}
    assert set(options) - own == {"config", "report", "quiet", "help"}


def test_counts_and_a_state_give_the_same_model():
    build(**DEMO, out="plain.model", state="state")
    assert build(**DEMO, out="again.model", state="state").files.reused == 1
    printed("mine", *flags(DEMO), "--out", "demo.counts")
    build(kb=KB, counts="demo.counts", no_wordnet=True, out="counted.model")
    assert len({path.read_bytes() for path in Path().glob("*.model")}) == 1


def test_a_name_that_is_no_utf8_is_a_path_like_any_other():
    out = "β\udcff.model"
    build(**DEMO, out=out)
    assert len(Model.open(out).generate_all()) == 12


def test_a_bad_event_is_a_warning_at_the_callers_line_unless_the_build_is_strict():
    Path("kb.jsonl").write_text(KB.read_text() + '{"event": "Move"}\n')
    options = DEMO | {"kb": "kb.jsonl", "out": "m"}
    with pytest.warns(FramewrightWarning, match="kb.jsonl:13") as caught:
        report = build(**options)
    assert caught[0].filename == __file__
    assert (report.events, report.is_complete) == (12, False)
    with pytest.raises(ValueError, match="kb.jsonl:13"):
        build(**options, strict=True)
    with warnings.catch_warnings(), pytest.raises(FramewrightWarning):
        warnings.simplefilter("error")
        build(**options)


def test_the_summary_is_logged_and_nothing_is_printed(caplog, capfd):
    with caplog.at_level(logging.INFO, "framewright"):
        assert build(**DEMO, out="m").is_complete
    assert caplog.messages[-1].startswith("wrote m: 12 events")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "name",
    [
        "kb",
        "corpus",
        "corpus_list",
        "counts",
        "lexicon",
        "roles",
        "overrides",
        "wordnet",
        "out",
    ],
)
def test_a_missing_file_is_named_by_file_not_found_error(name):
    options = DEMO | {"out": "m", name: "no/such", "no_wordnet": name != "wordnet"}
    with pytest.raises(FileNotFoundError) as raised:
        build(**options)
    assert (raised.value.errno, raised.value.filename) == (errno.ENOENT, "no/such")
    assert not list(Path().iterdir())


def test_keep_going_leaves_out_a_missing_file():
    with pytest.warns(FramewrightWarning, match="missing.txt"):
        report = build(
            **DEMO | {"corpus": [CONLLU, "missing.txt"]}, out="m", keep_going=True
        )
    assert (report.files.left_out, report.is_complete) == (1, False)


@pytest.mark.parametrize(
    ("more", "kind", "message"),
    [
        ({"kb": []}, ValueError, "kb is empty"),
        ({"kb": TEXT}, ValueError, "this is not JSON Lines"),
        ({"kb": [7]}, TypeError, r"kb\[0\] must be a str or os.PathLike, not int"),
        ({"kb": b"kb"}, TypeError, "not bytes"),
        ({"corpus": []}, ValueError, "holds no sentence"),
        ({"out": "."}, IsADirectoryError, "Is a directory"),
        ({"threads": 0}, ValueError, "threads must be from 1"),
        ({"threads": "2"}, TypeError, "^threads: "),
        ({"max_broken": float("nan")}, ValueError, "max_broken"),
        ({"parser_timeout": float("inf")}, ValueError, "parser_timeout"),
        ({"max_cases": 5}, ValueError, "needs cases"),
        ({"wordnet": "."}, ValueError, "not both"),
        ({"parser": " "}, ValueError, "no name"),
        ({"parser": "false", "corpus": TEXT}, RuntimeError, "cannot parse"),
    ],
)
def test_a_fault_is_an_ordinary_exception(more, kind, message):
    with pytest.raises(kind, match=message):
        build(**DEMO | {"out": "m"} | more)


def test_a_state_that_is_in_use_is_refused():
    Path("state").mkdir()
    with open("state/lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(OSError, match="another run is using this state"):
            build(**DEMO, out="m", state="state")
