import datetime
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import FIXTURES, STATEMENTS, comparable, fact, json_lines, printed

from framewright import FramewrightWarning, Model

GO_CAM = {
    "id": "gomodel:1",
    "title": "Raf signaling",
    "date_modified": datetime.date(2024, 1, 2),
    "comments": None,
    "activities": [
        {
            "id": "gomodel:1/a",
            "enabled_by": {"term": "UniProtKB:P15056", "evidence": None},
            "molecular_function": {"term": "GO:0004672"},
            "occurs_in": None,
            "causal_associations": [
                {"predicate": "RO:0002629", "downstream_activity": "gomodel:1/b"}
            ],
        },
        {
            "id": "gomodel:1/b",
            "enabled_by": {"term": "UniProtKB:Q02750"},
            "molecular_function": {"term": "GO:0004672"},
        },
    ],
    "objects": [
        {"id": "UniProtKB:P15056", "label": "BRAF"},
        {"id": "UniProtKB:Q02750", "label": "MAP2K1"},
        {"id": "GO:0004672", "label": "protein kinase activity"},
    ],
}


@pytest.mark.filterwarnings("ignore::framewright.FramewrightWarning")
@pytest.mark.parametrize(
    "names",
    [
        ["pathways/model.yaml"],
        ["pathways/glycolysis.owl", "databases/statements.json"],
        ["databases/genes.gaf", "databases/terms.obo"],
        ["databases/graph_edges.tsv"],
    ],
)
def test_descriptions_of_files_are_the_commands(names):
    files = [FIXTURES / name for name in names]
    found = Model.priors().describe(files, cite=True, tense="past")
    command = ["describe", *files, "--cite", "--tense=past"]
    assert comparable(found) == json_lines(*command)
    markdown = "\n\n".join(description.markdown for description in found)
    assert markdown + "\n" == printed(*command, "--format=markdown")


def test_the_default_is_the_models_own_events(model, model_path):
    assert comparable(model.describe()) == json_lines("describe", "--model", model_path)
    with pytest.raises(ValueError, match="no events of its own"):
        Model.priors().describe()


def test_rdf_may_be_read_as_facts():
    path = FIXTURES / "pathways/facts.ttl"
    with pytest.warns(FramewrightWarning):
        found = Model.priors().describe(path, facts=True)
    assert comparable(found) == json_lines("describe", path, "--facts")


def test_statements_are_described_as_their_file_is(model):
    statements = json.loads(STATEMENTS.read_text())
    assert model.describe(statements) == model.describe(STATEMENTS)


def test_a_go_cam_model_is_described_as_its_file_is(model):
    Path("model.json").write_text(json.dumps(GO_CAM, default=str))
    [description] = model.describe(GO_CAM)
    assert description.title == "Raf signaling"
    assert "BRAF activates" in description.text
    dumped = SimpleNamespace(model_dump=lambda **_: GO_CAM)
    assert model.describe(dumped) == model.describe("model.json") == [description]


def test_records_and_files_are_told_together(model):
    Path("facts.csv").write_text(
        "subject,predicate,object\nTNFα,activates,IKKβ\n", "utf-8"
    )
    [description] = model.describe([fact("IKKβ", "inhibits", "IκBα"), "facts.csv"])
    [sentence] = description.sentences
    assert sentence.text == "TNFα activates IKKβ, which inhibits IκBα."
    said = {sentence.text[slice(*link.span)] for link in sentence.links}
    assert said >= {"TNFα", "IKKβ", "IκBα"}


@pytest.mark.parametrize(
    ("bad", "kind", "message"),
    [
        ({"event": "Move"}, ValueError, r"^events\[1\]: "),
        ("missing.json", FileNotFoundError, "missing.json"),
    ],
)
def test_what_cannot_be_read_is_raised_or_else_left_out(model, bad, kind, message):
    good = fact("ATM", "activates", "p53")
    for call in (model.describe, model.generate_all):
        with pytest.raises(kind, match=message):
            call([good, bad])
        with pytest.warns(FramewrightWarning, match=message) as caught:
            found = call([good, bad], keep_going=True)
        assert found == call(good)
        assert caught[0].filename == __file__
