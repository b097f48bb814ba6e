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
import shlex
import shutil
import stat
import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Enough to fill a small cluster, and few enough that scheduling them takes minutes.
DEFAULT_SHARDS = 64
DEFAULT_RETRIES = 2
WORKFLOW_KEYS = ("toml", "binary", "work", "shards", "retries")
# Options that change no shard's counts, or only through its list of files.
NOT_MINED = {
    *("out", "counts", "state", "report", "definitions", "allow-shrink"),
    *("no-examples", "overrides", "threads", "quiet"),
    *("corpus", "corpus-list", "exclude"),
}
READ_BY_MINE = ("kb", "lexicon", "roles", "wordnet")
READ_BY_BUILD = ("overrides", "counts")
# What `framewright` passes over in a folder.
BESIDE_DATA = (".", "README", "LICENSE", "SOURCE", "__MACOSX")
SCRIPT_ENDINGS = {".awk", ".jar", ".jl", ".js", ".pl", ".py", ".r", ".rb", ".sh"}
# An article's folder or file, but not a package such as `PMC001xxxxxx`.
ARTICLE = re.compile(r"/(PMC\d+)(?:\.[^/]*)?(?:/[^/]+)?$")
GLOB_TOKEN = re.compile(r"\\.|\[[!^]?\]?[^]]*\]|(?<![^/])\*\*/|\*+|.", re.DOTALL)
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

    def planned(self) -> list[str]:
        """The shards that had a file when the corpus was last listed."""
        return (self.work / "shards.txt").read_text().split()


def number(key: str, value: object, least: int) -> int:
    if not str(value).isdecimal() or int(str(value)) < least:
        raise PlanError(f"{key}={value}: give a whole number of {least} or more")
    return int(str(value))


def glob_to_regex(glob: str) -> str:
    """`fnmatch` lacks the `{a,b}`, `**/` and escapes that `--exclude` takes."""
    plain = {"**/": "(?:.*/)?", "?": ".", "{": "(?:", "}": ")"}
    regex, depth = "", 0
    for token in GLOB_TOKEN.findall(glob.rstrip("/")):
        depth += (token == "{") - (token == "}")
        if token in plain:
            regex += plain[token]
        elif token.startswith("*"):
            regex += ".*"
        elif token == "," and depth:
            regex += "|"
        elif token.startswith("[") and len(token) > 2:
            negated = token[1] in "!^"
            members = re.escape(token[1 + negated : -1]).replace(r"\-", "-")
            regex += f"[{'^' * negated}{members}]"
        else:
            regex += re.escape(token[-1])
    return regex


class Walk:
    """Finds the files that `framewright` would, in its order, with one `stat` each."""

    def __init__(self, settings: Settings, exclude: Iterable[str] = ()) -> None:
        self.keeps_going = bool(settings.options.get("keep-going"))
        self.work = os.path.realpath(settings.work)
        either = "|".join(map(glob_to_regex, exclude))
        try:
            self.excluded = re.compile(f"(?:^|/)(?:{either})$") if either else None
        except re.error as error:
            raise PlanError(f"{settings.toml}: exclude: {error.msg}") from None

    def files(self, root: Path) -> Iterator[tuple[str, str, os.stat_result]]:
        """Each file's path, the same with links resolved, and its status."""
        return self.visit(str(root), os.path.realpath(root), ())

    def visit(
        self, path: str, real: str, above: tuple[str, ...]
    ) -> Iterator[tuple[str, str, os.stat_result]]:
        if self.excluded and self.excluded.search(path):
            return
        entries = []
        try:
            status = os.stat(path)
            if stat.S_ISDIR(status.st_mode) and real not in (*above, self.work):
                with os.scandir(path) as found:
                    entries = sorted(
                        (entry.name, entry.is_symlink()) for entry in found
                    )
        except OSError as error:
            fault = f"{path}: cannot read it: {error.strerror}"
            if not self.keeps_going:
                raise PlanError(fault) from None
            print(f"warning: {fault} (left out)", file=sys.stderr)
            return
        if stat.S_ISREG(status.st_mode):
            yield path, real, status
        for name, is_link in entries:
            if not name.startswith(BESIDE_DATA):
                child = f"{path}/{name}"
                target = os.path.realpath(child) if is_link else f"{real}/{name}"
                yield from self.visit(child, target, (*above, real))


def corpus_roots(settings: Settings) -> Iterator[Path]:
    for root in settings.paths("corpus"):
        # Even under keep-going: an unmounted disk must not cost the shards their counts.
        if not root.is_file() and not root.is_dir():
            raise PlanError(f"{root}: the corpus has no such file or folder")
        yield root
    for listing in settings.paths("corpus-list"):
        with listing.open(encoding="utf-8-sig", errors="surrogateescape") as lines:
            for line in filter(str.strip, lines):
                yield as_meant(line.removesuffix("\n")).absolute()


def as_meant(line: str) -> Path:
    """A listed path without the spaces or quotes around it, unless a file has them."""
    bare = line.strip().strip("\"'")
    return Path(line if bare == line or os.path.exists(line) else bare)


def shard_of(real: str, home: str, shards: int) -> int:
    """Depends on this path alone, so that no other file's coming or going moves it.

    Links to one file meet in one shard, where `mine` reads it once, and so do the
    versions and formats of an article. Paths below `home` may move with it.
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

    def add(self, path: str, status: os.stat_result) -> None:
        if "\n" in path:
            raise PlanError(f"{path!r}: a list cannot hold this name; rename the file")
        line = os.fsencode(path) + b"\n"
        facts = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
        self.digest.update(line + b"%d %d %d %d\n" % facts)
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


def parser_scripts(settings: Settings) -> Iterator[Path]:
    """Only scripts: a log that the command names would change with every run."""
    for command in settings.values("parser"):
        try:
            words = shlex.split(command)
        except ValueError:
            words = command.split()
        for word in words:
            word = os.path.expanduser(os.path.expandvars(word))
            places = (
                word,
                str(settings.toml.parent / word),
                shutil.which(word) or word,
            )
            for path in map(Path, places):
                if os.path.isfile(path) and os.access(path, os.R_OK):
                    with path.open("rb") as file:
                        start = file.read(2)
                    if start == b"#!" or path.suffix.lower() in SCRIPT_ENDINGS:
                        yield path.absolute()


def digest_of(settings: Settings, options: dict[str, Any], roots: list[Path]) -> str:
    """By content, because a KB that is fetched every night is seldom new."""
    digest = hashlib.sha256(json.dumps(options, sort_keys=True, default=str).encode())
    walk = Walk(settings)
    for root in roots:
        for path, _, _ in walk.files(root):
            digest.update(os.fsencode(path.removeprefix(str(root))))
            with open(path, "rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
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
    read = [settings.binary, *settings.paths(*READ_BY_MINE), *parser_scripts(settings)]
    mining = digest_of(settings, mined, read)

    shards: dict[str, Shard] = {}
    walk = Walk(settings, settings.values("exclude"))
    home = os.path.realpath(settings.toml.parent)
    for root in corpus_roots(settings):
        for path, real, status in walk.files(root):
            name = f"{shard_of(real, home, settings.shards):04}"
            if name not in shards:
                shards[name] = Shard(lists, name, mining)
            shards[name].add(path, status)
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
        for file in (work / folder).glob("[0-9]*"):
            if file.name.partition(".")[0] not in shards:
                file.unlink()
    if not settings.paths("out")[0].exists():
        (work / "built").unlink(missing_ok=True)
