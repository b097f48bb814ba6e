"""The types of the native module, whose source is in ../src."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, final

_Listener: TypeAlias = Callable[[str, bool], None]
_Record: TypeAlias = tuple[str, str]
_Wanted: TypeAlias = tuple[int, bool]

__all__ = ["VERSION", "Generator", "Model", "build", "parse", "run_command"]

VERSION: str

@final
class Model:
    @staticmethod
    def open(path: str) -> Model: ...
    @staticmethod
    def priors() -> Model: ...
    def generator(self, scorer: str, similarity: str, tense: str) -> Generator: ...
    def describe(
        self,
        sources: Sequence[_Record | str],
        tense: str,
        cite: bool,
        facts: bool,
        keep_going: bool,
        listener: _Listener,
    ) -> list[tuple[str, str]]: ...

@final
class Generator:
    def each(
        self, records: Sequence[_Record], wanted: _Wanted, listener: _Listener
    ) -> list[str]: ...
    def all(
        self,
        sources: Sequence[_Record | str],
        wanted: _Wanted,
        facts: bool,
        keep_going: bool,
        listener: _Listener,
    ) -> list[tuple[str, str | None]]: ...

def build(out: str, given: Mapping[str, object], listener: _Listener) -> str: ...
def parse(text: str, lines: bool, threads: int | None, listener: _Listener) -> str: ...
def run_command(args: Sequence[str]) -> int: ...
