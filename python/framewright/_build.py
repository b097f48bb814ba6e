"""Makes a model."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass

from . import _inputs, _native
from ._inputs import Paths, StrPath
from ._messages import tell


@dataclass(frozen=True, slots=True)
class FileCounts:
    """The numbers of a corpus's files, by what became of them.

    Attributes:
        read: They were mined in this build.
        reused: Their counts were in the state.
        left_out: They could not be read to their end.
        passed_over: They were excluded, are no data, or have no known format.
    """

    read: int
    reused: int
    left_out: int
    passed_over: int


@dataclass(frozen=True, slots=True)
class ParserCounts:
    """The numbers of the sentences of raw text that needed a tree.

    Attributes:
        parsed: They were parsed in this build.
        cached: Their trees were in the state's cache.
    """

    parsed: int
    cached: int


@dataclass(frozen=True, slots=True)
class Report:
    """What a build read, reused and left out. The fields are those of `--report`.

    Attributes:
        seconds: The time of each stage, and the "total".
        events: The number of events in the knowledge base.
        left_out_of_kb: The error of each event and file that was left out of it.
        files: What became of the corpus's files.
        sentences: The number of sentences that count.
        matched_sentences: The number of those that mention an event.
        broken_sentences: The number of sentences that were skipped as broken.
        documents: The number of documents that count.
        superseded_documents: The number left out for a later copy or a deletion.
        retracted_documents: The number left out because they are retracted.
        other_language_documents: The number with text that is not in English.
        parser: The work of the parser.
        left_out: The error of each corpus file that was left out.
        warnings: The warnings of mining, and the first few broken sentences.
    """

    seconds: dict[str, float]
    events: int
    left_out_of_kb: list[str]
    files: FileCounts
    sentences: int
    matched_sentences: int
    broken_sentences: int
    documents: int
    superseded_documents: int
    retracted_documents: int
    other_language_documents: int
    parser: ParserCounts
    left_out: list[str]
    warnings: list[str]

    @property
    def is_complete(self) -> bool:
        """Whether nothing was left out. If something was, the command exits with 3."""
        return not self.left_out_of_kb and not self.left_out


def build(
    *,
    kb: Paths = (),
    corpus: Paths | None = None,
    out: StrPath,
    corpus_list: Paths = (),
    counts: Paths = (),
    lexicon: Paths = (),
    roles: Paths = (),
    overrides: Paths = (),
    event_root: str | Iterable[str] = (),
    facts: bool = False,
    definitions: bool = False,
    wordnet: StrPath | None = None,
    no_wordnet: bool = False,
    state: StrPath | None = None,
    exclude: str | Iterable[str] = (),
    parser: str | None = None,
    parser_timeout: float | None = None,
    threads: int | None = None,
    strict: bool = False,
    keep_going: bool = False,
    keep_retracted: bool = False,
    max_broken: float | None = None,
    cases: bool = False,
    max_cases: int | None = None,
    no_examples: bool = False,
    allow_shrink: bool = False,
    progress: bool = False,
) -> Report:
    """Make a model from a knowledge base and a corpus, as `framewright build` does.

    Each argument is the command's option of that name, and None means its default. No
    `framewright.toml` is read. Where several paths are taken, one will do.

    Args:
        kb: Files or folders of events, facts, pathways and ontologies.
        corpus: Files or folders of text, XML or CoNLL-U, which may be in gzip or tar.
        out: The model. It is replaced atomically, and only if the build succeeds.
        corpus_list: Files with more corpus paths, one a line.
        counts: Files that `framewright mine` wrote for the same terms.
        lexicon: Tables of words, MeSH descriptors, and lists of synonyms.
        roles: Tables of role profiles.
        overrides: Tables that pin the sentences of single events.
        event_root: Classes whose subclasses are events, by IRI, CURIE or label.
        facts: Read RDF as plain facts, and not as an ontology.
        definitions: Add the knowledge base's own definitions to the corpus.
        wordnet: WordNet's folder, in place of the installed one.
        no_wordnet: Do without WordNet even where it is installed.
        state: A folder that keeps counts, so that only what has changed is mined.
        exclude: Globs of the corpus's files and folders to leave alone.
        parser: "builtin", "spacy", "spacy:MODEL", "none" or a command.
        parser_timeout: The seconds after which a silent outside parser is restarted.
        threads: The number of threads. The default is the number of cores.
        strict: Fail on a broken sentence or a bad event, instead of warning.
        keep_going: Leave out a file that cannot be read, with a warning.
        keep_retracted: Read retracted articles too.
        max_broken: Fail if more than this percentage of the sentences is broken.
        cases: Keep each use of a verb as a case, for the scorer "cases".
        max_cases: The most cases to keep.
        no_examples: Keep no sentence of the corpus in the model.
        allow_shrink: Replace the model even if the corpus has shrunk by over half.
        progress: Show progress on the process's standard error.

    Returns:
        What was read, reused and left out.

    Raises:
        OSError: A file cannot be read or written, or the state is in use.
        ValueError: An input is malformed, or the options do not fit together.
        RuntimeError: An outside parser does not work.
    """
    if wordnet is not None:
        wordnet = _inputs.path("wordnet", wordnet)
        # A missing folder raises what any other missing input does.
        os.stat(wordnet)
    options = {
        "kb": _inputs.paths("kb", kb),
        "corpus": None if corpus is None else _inputs.paths("corpus", corpus),
        "corpus_list": _inputs.paths("corpus_list", corpus_list),
        "counts": _inputs.paths("counts", counts),
        "lexicon": _inputs.paths("lexicon", lexicon),
        "roles": _inputs.paths("roles", roles),
        "overrides": _inputs.paths("overrides", overrides),
        "event_root": _inputs.strings("event_root", event_root),
        "facts": facts,
        "definitions": definitions,
        "wordnet": wordnet,
        "no_wordnet": no_wordnet,
        "state": None if state is None else _inputs.path("state", state),
        "exclude": _inputs.strings("exclude", exclude),
        "parser": parser,
        "parser_timeout": parser_timeout,
        "threads": threads,
        "strict": strict,
        "keep_going": keep_going,
        "keep_retracted": keep_retracted,
        "max_broken": max_broken,
        "cases": cases,
        "max_cases": max_cases,
        "no_examples": no_examples,
        "allow_shrink": allow_shrink,
        "progress": progress,
    }
    fields = json.loads(_native.build(_inputs.path("out", out), options, tell))
    fields["files"] = FileCounts(**fields["files"])
    fields["parser"] = ParserCounts(**fields["parser"])
    return Report(**fields)
