import pytest
from support import CONLLU, FIXTURES, KB, LEXICON

import framewright


@pytest.fixture(scope="session")
def model_path(tmp_path_factory):
    out = tmp_path_factory.mktemp("model") / "demo.model"
    wordnet = FIXTURES / "wordnet"
    framewright.build(
        kb=KB, lexicon=LEXICON, corpus=CONLLU, out=out, wordnet=wordnet, cases=True
    )
    return out


@pytest.fixture
def model(model_path):
    return framewright.Model.open(model_path)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
