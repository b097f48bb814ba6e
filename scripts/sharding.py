"""Splits a corpus into stable shards for the Snakefile.

A shard is a list of files and a stamp, which digests all that its counts depend on. A
stamp is rewritten only when that changes, so Snakemake watches one file for each shard
however many the corpus has.
"""

import errno
import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Enough to fill a small cluster, and few enough that scheduling them takes minutes.
DEFAULT_SHARDS = 64
DEFAULT_RETRIES = 2
LEFT_SOMETHING_OUT = 3
WORKFLOW_KEYS = ("toml", "binary", "work", "shards", "retries")
# Options that change no shard's counts, or only through its list of files.
NOT_MINED = {
    *("out", "counts", "state", "report", "definitions", "allow-shrink"),
    *("no-examples", "overrides", "threads", "quiet"),
    *("corpus", "corpus-list", "exclude"),
}
READ_BY_MINE = ("kb", "lexicon", "roles", "wordnet")
READ_BY_BUILD = ("overrides", "counts")
# An article's folder or file, but not a package such as `PMC001xxxxxx`.
ARTICLE = re.compile(r"/(PMC\d+)(?:\.[^/]*)?(?:/[^/]+)?$")
# Where the TOML file names no parser, the files that the default parser reads have shards
# of their own, whose names start with this. A shard could not tell them from the others.
RAW = "raw"
# A list is written in pieces of this size, so that neither the memory nor the number
# of open files grows with the corpus.
LIST_BUFFER_BYTES = 1 << 16


class PlanError(Exception):
    """A fault in the settings or the corpus, worded for the user."""


@dataclass(frozen=True)
class Settings:
    """The workflow's `--config`, and the options in its framewright.toml."""

    toml: Path
    options: dict[str, Any]
    binary: Path
    work: Path
    shards: int
    retries: int
    threads: int

    @staticmethod
    def of(config: Mapping[str, Any]) -> "Settings":
        if unknown := sorted(config.keys() - set(WORKFLOW_KEYS)):
            raise PlanError(
                f"--config has no key {unknown[0]}; it takes {', '.join(WORKFLOW_KEYS)}"
            )
        toml = Path(str(config.get("toml", "framewright.toml"))).absolute()
        try:
            read = tomllib.loads(toml.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise PlanError(f"{toml}: cannot read it: {error}") from None
        options = {key.replace("_", "-"): value for key, value in read.items()}
        if "out" not in options:
            raise PlanError(f'{toml}: name the model, as in out = "cell.model"')
        name = str(config.get("binary", "framewright"))
        if not (binary := shutil.which(name)):
            raise PlanError(f"{name} is not a program; give --config binary=PATH")
        work = Path(str(config.get("work", toml.parent / "framewright-work")))
        # Another number moves most files away from their parses, so the last one holds.
        last = work / "shard-count"
        shards = last.read_text() if last.exists() else DEFAULT_SHARDS
        return Settings(
            toml,
            options,
            Path(binary).absolute(),
            work.absolute(),
            number("shards", config.get("shards", shards), least=1),
            number("retries", config.get("retries", DEFAULT_RETRIES), least=0),
            number("threads", options.get("threads", 1), least=1),
        )

    def values(self, key: str) -> list[str]:
        value = self.options.get(key, [])
        return [str(item) for item in (value if isinstance(value, list) else [value])]

    def paths(self, *keys: str) -> list[Path]:
        return [self.toml.parent / value for key in keys for value in self.values(key)]

    def parser_options(self, shard: str) -> list[str]:
        """What `mine` must be told of a shard's parser, beyond the TOML file."""
        if "parser" in self.options:
            return []
        return ["--parser", "builtin" if shard.startswith(RAW) else "none"]

    def planned(self) -> list[str]:
        """The shards that had a file when the corpus was last listed."""
        return (self.work / "shards.txt").read_text().split()


def number(key: str, value: object, least: int) -> int:
    if not str(value).isdecimal() or int(str(value)) < least:
        raise PlanError(f"{key}={value}: give a whole number of {least} or more")
    return int(str(value))


@dataclass(frozen=True)
class File:
    """A line of `framewright files`."""

    path: str
    real_path: str
    stamp: str | None
    parser: str | None


def files(settings: Settings, *options: str | Path) -> Iterator[File]:
    """Asks the binary which files it would read. The work folder is none of them."""
    work = os.path.realpath(settings.work) + os.sep
    command = [settings.binary, "files", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as binary:
        for line in binary.stdout or ():
            fields = json.loads(line)
            file = File(*(fields[name] for name in File.__match_args__))
            if not file.real_path.startswith(work):
                yield file
    if binary.returncode not in (0, LEFT_SOMETHING_OUT):
        raise PlanError(f"{settings.toml}: cannot list its files; see the error above")


def corpus_files(settings: Settings) -> Iterator[File]:
    for root in settings.paths("corpus"):
        # Even under keep-going: an unmounted disk must not cost the shards their counts.
        if not root.is_file() and not root.is_dir():
            raise PlanError(f"{root}: the corpus has no such file or folder")
    return files(settings, "--config", settings.toml)


def shard_of(real: str, home: str, shards: int) -> int:
    """Depends on this path alone, so that no other file's coming or going moves it.

    The versions and formats of an article meet in one shard. Paths below `home` may
    move with it.
    """
    article = ARTICLE.search(real)
    key = article[1] if article else real.removeprefix(home)
    return int.from_bytes(hashlib.sha256(os.fsencode(key)).digest()[:8]) % shards


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        draft = path.with_suffix(".draft")
        draft.write_text(text)
        draft.replace(path)


class Shard:
    """A list of files in the making, and the digest for its stamp."""

    def __init__(self, folder: Path, name: str, mining_digest: str) -> None:
        self.draft = folder / f"{name}.new"
        self.draft.write_bytes(b"")
        self.pending = bytearray()
        self.digest = hashlib.sha256(mining_digest.encode())

    def add(self, file: File) -> None:
        if "\n" in file.path:
            raise PlanError(f"{file.path!r}: a list cannot hold this name; rename it")
        line = os.fsencode(file.path) + b"\n"
        # A file without a stamp is still being written, and is looked at again next time.
        stamp = file.stamp or time.time_ns()
        self.digest.update(line + f"{stamp} {file.parser}\n".encode())
        self.pending += line
        if len(self.pending) >= LIST_BUFFER_BYTES:
            self.flush()

    def flush(self) -> None:
        with self.draft.open("ab") as draft:
            draft.write(self.pending)
        self.pending.clear()

    def finish(self) -> None:
        self.flush()
        self.draft.replace(self.draft.with_suffix(".txt"))
        write_if_changed(self.draft.with_suffix(".stamp"), self.digest.hexdigest())


def digest_of(settings: Settings, options: dict[str, Any], roots: list[Path]) -> str:
    """By content, because a KB that is fetched every night is seldom new."""
    digest = hashlib.sha256(json.dumps(options, sort_keys=True, default=str).encode())
    for root in roots:
        alone: list[str | Path] = ["--config", os.devnull, "--parser", "none"]
        for file in files(settings, *alone, "--corpus", root):
            digest.update(os.fsencode(file.path.removeprefix(str(root))))
            with open(file.path, "rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def lock(work: Path) -> None:
    """Holds until this process ends. Snakemake's own lock comes after the lists."""
    descriptor = os.open(work / "lock", os.O_CREAT | os.O_RDWR, 0o666)
    try:
        # Unlike `flock`, this kind is not kept alive by a child that outlives us.
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.EACCES):
            raise PlanError(f"{work}: another run is using it") from None
        print(f"warning: {work}: cannot lock it: {error.strerror}", file=sys.stderr)


def list_shards(settings: Settings, lists: Path) -> set[str]:
    """Writes the list and the stamp of each shard that has a file, and names those."""
    mined = {k: v for k, v in settings.options.items() if k not in NOT_MINED}
    read = [settings.binary, *settings.paths(*READ_BY_MINE)]
    mining = digest_of(settings, mined, read)

    shards: dict[str, Shard] = {}
    home = os.path.realpath(settings.toml.parent)
    for file in corpus_files(settings):
        kind = RAW if file.parser and "parser" not in settings.options else ""
        name = f"{kind}{shard_of(file.real_path, home, settings.shards):04}"
        if name not in shards:
            shards[name] = Shard(lists, name, mining)
        shards[name].add(file)
    if not shards:
        raise PlanError(f"{settings.toml}: its corpus has no file")

    for shard in shards.values():
        shard.finish()
    return set(shards)


def plan(settings: Settings) -> None:
    """Lists the corpus, and brings the work folder up to date with it."""
    work, lists = settings.work, settings.work / "lists"
    lists.mkdir(parents=True, exist_ok=True)
    lock(work)
    shards = list_shards(settings, lists)
    write_if_changed(work / "shards.txt", "".join(f"{n}\n" for n in sorted(shards)))
    write_if_changed(work / "shard-count", str(settings.shards))
    building = digest_of(settings, settings.options, settings.paths(*READ_BY_BUILD))
    write_if_changed(work / "build.stamp", building)
    # An emptied shard keeps its state, whose parses are dear if its files come back.
    for folder in ("lists", "counts", "dead", "corrected", "logs"):
        for file in (work / folder).glob("*[0-9].*"):
            if file.name.partition(".")[0] not in shards:
                file.unlink()
    if not settings.paths("out")[0].exists():
        (work / "built").unlink(missing_ok=True)
