"""What the tests share: the fixtures, and the command line to compare with."""

import dataclasses
import json
import os
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
KB = FIXTURES / "demo/kb.jsonl"
LEXICON = FIXTURES / "demo/lexicon.tsv"
TEXT = FIXTURES / "demo/corpus.txt"
CONLLU = FIXTURES / "demo/corpus.conllu.gz"
STATEMENTS = FIXTURES / "databases/statements.json"

COMMAND = Path(sysconfig.get_path("scripts")) / "framewright"
BINARY = os.environ.get("FRAMEWRIGHT") or COMMAND


def event(kind, **roles):
    args = [{"role": role, "entity": entity} for role, entity in roles.items()]
    return {"event": kind, "args": args}


def fact(subject, predicate, thing):
    return {"subject": subject, "predicate": predicate, "object": thing}


def printed(*args, stdin=None):
    """The output of the binary, which must succeed."""
    done = subprocess.run(
        [BINARY, *args], input=stdin, capture_output=True, encoding="utf-8", check=True
    )
    return done.stdout


def json_lines(*args):
    lines = printed(*args, "--format", "jsonl").splitlines()
    return [comparable(json.loads(line)) for line in lines]


def comparable(value):
    """A result as JSON, without the empty fields, some of which the command omits."""
    if dataclasses.is_dataclass(value):
        value = dataclasses.asdict(value)
        value.pop("markdown", None)
    if isinstance(value, list | tuple):
        return [comparable(item) for item in value]
    if isinstance(value, dict):
        return {
            key: comparable(item)
            for key, item in value.items()
            if not (item is None or item is False or item == [])
        }
    return value
