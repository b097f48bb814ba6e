import pytest
from support import FIXTURES, TEXT, printed

from framewright import FramewrightWarning, Word, parse


@pytest.mark.parametrize(
    ("path", "flags"),
    [(TEXT, []), (TEXT, ["--lines"]), (FIXTURES / "raw/article.xml", [])],
)
def test_trees_are_the_commands(path, flags):
    text = path.read_text("utf-8")
    trees = parse(text, lines=bool(flags))
    expected = printed("parse", "-", *flags, stdin=text)
    assert "".join(tree.conllu for tree in trees) == expected


def test_a_tree_has_its_text_and_words():
    first, second = parse("Cells divide. IKKβ  phosphorylates IκBα.")
    assert first.words[1] == Word(
        2, "divide", "divide", "VERB", "VBP", 0, "root", False
    )
    assert second.text == "IKKβ phosphorylates IκBα."
    written = (word.form + " " * word.space_after for word in second.words)
    assert "".join(written).strip() == second.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", []), (" \n", []), ("p53", ["p53"]), ("#1 is p53.", ["#1 is p53."])],
)
def test_a_text_may_be_too_short_to_look_like_prose(text, expected):
    assert [tree.text for tree in parse(text)] == expected


def test_another_language_is_left_out_with_a_warning():
    text = "Der Hund läuft schnell durch den großen Garten und bellt die Katze an, die auf dem Baum sitzt."
    with pytest.warns(FramewrightWarning, match="another language"):
        assert parse(text) == []


def test_a_fault_is_an_ordinary_exception():
    with pytest.raises(TypeError, match="not bytes"):
        parse(b"Cells divide.")
    with pytest.raises(ValueError, match="surrogates"):
        parse("Cells \ud800 divide.")
    with pytest.raises(ValueError, match="^the text"):
        parse((FIXTURES / "raw/article.xml").read_text("utf-8")[:-200])
