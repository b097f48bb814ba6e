"""Ctrl-C. It comes from a thread of Python's, which runs only if the GIL is released."""

import contextlib
import json
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import KB, TEXT, fact

from framewright import Model, build, parse

PROSE = TEXT.read_text("utf-8") + "\n\n"
TREE = "1\tIons\tion\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tmove\tmove\tVERB\tVBP\t_\t0\troot\t_\t_\n\n"
FACT = json.dumps(fact("ATM", "activates", "p53")) + "\n"
TRIPLE = "<http://example.org/a> <http://example.org/b> <http://example.org/c> .\n"
# More than a pipe holds, so the reader is at work once so much has been written.
PIECE_BYTES = 1 << 18
DEMO = {"kb": KB, "corpus": TEXT, "no_wordnet": True, "out": "m"}


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    """A shell has its background jobs ignore Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def ctrl_c():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)


def threads():
    return set(os.listdir("/proc/self/task"))


def wait_until(condition):
    while not condition():
        time.sleep(0.005)


@contextlib.contextmanager
def interrupted_by(other_work, *args):
    """Expect Ctrl-C to end the block, and every thread that it started."""
    before = threads()
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(other_work, *args)
        with pytest.raises(KeyboardInterrupt):
            yield
        other.result()
    wait_until(lambda: threads() <= before)


def feed_without_end(text):
    """Write to the pipe until its reader closes it, with a Ctrl-C near the start."""
    piece = (text * (1 + PIECE_BYTES // len(text))).encode()
    with open("pipe", "wb", buffering=0) as pipe, contextlib.suppress(BrokenPipeError):
        pipe.write(piece)
        ctrl_c()
        while True:
            pipe.write(piece)


@pytest.mark.parametrize(
    ("option", "text"),
    [("corpus", PROSE), ("corpus", TREE), ("kb", FACT), ("kb", TRIPLE)],
    ids=["prose", "conllu", "facts", "ontology"],
)
@pytest.mark.parametrize("more", [{}, {"state": "state", "keep_going": True}])
def test_a_build_stops_and_leaves_the_model_and_the_state_sound(option, text, more):
    build(**DEMO, **more)
    old = Path("m").read_bytes()
    os.mkfifo("pipe")
    files = set(os.listdir())
    with interrupted_by(feed_without_end, text):
        build(**DEMO | {option: [DEMO[option], "pipe"]}, **more)
    assert (Path("m").read_bytes(), set(os.listdir())) == (old, files)
    assert build(**DEMO, **more).files.reused == ("state" in more)
    assert Path("m").read_bytes() == old


def test_a_build_ends_an_outside_parser_that_hangs():
    os.mkfifo("pipe")

    def watch_the_parser():
        with open("pipe", "rb") as pipe:
            ctrl_c()
            # The pipe ends when the parser does.
            pipe.read()

    with interrupted_by(watch_the_parser):
        parser = "exec sleep 9999 3>pipe"
        build(**DEMO, parser=parser, parser_timeout=9999, threads=1, state="state")
    assert not Path("m").exists()


@pytest.mark.parametrize("method", ["describe", "generate_all"])
def test_reading_events_stops_and_the_model_stays_usable(method):
    call = getattr(Model.priors(), method)
    expected = call(json.loads(FACT))
    os.mkfifo("pipe")
    with interrupted_by(feed_without_end, FACT):
        call("pipe", keep_going=True)
    assert call(json.loads(FACT)) == expected


def test_parse_stops():
    before = threads()

    def wait_for_the_work():
        wait_until(lambda: len(threads() - before) > 2)
        ctrl_c()

    with interrupted_by(wait_for_the_work):
        parse(PROSE * (200 * PIECE_BYTES // len(PROSE)))
    assert len(parse("Cells divide.")) == 1


def test_a_second_ctrl_c_leaves_a_call_that_waits_on_a_silent_pipe():
    os.mkfifo("pipe")
    presses, has_returned = threading.Semaphore(0), threading.Event()

    def on_ctrl_c(*_):
        presses.release()
        raise KeyboardInterrupt

    def press_twice():
        with open("pipe", "wb"):
            for _ in range(2):
                ctrl_c()
                presses.acquire()
            has_returned.wait()

    signal.signal(signal.SIGINT, on_ctrl_c)
    with interrupted_by(press_twice):
        try:
            Model.priors().describe("pipe")
        finally:
            has_returned.set()
