"""Runs the examples of the manual as they are written."""

import doctest
from pathlib import Path

import pytest
from support import FIXTURES, ROOT


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_each_example_prints_what_the_page_shows(page):
    Path("fixtures").symlink_to(FIXTURES)
    # A blank line, and not a fence, ends the output of an example.
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(examples)
    assert (failed, attempted) == (0, text.count(">>> "))
