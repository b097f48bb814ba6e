"""The `framewright` command that the package installs."""

import importlib.metadata
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest
from support import BINARY, COMMAND, CONLLU, KB, STATEMENTS, event

import framewright

LINE = json.dumps(event("Phosphorylation", Cause="ATM", Theme="p53")).encode() + b"\n"


def run(*args, **options):
    done = subprocess.run(args, capture_output=True, check=False, **options)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (["--help"], 0),
        (["describe", STATEMENTS, "--cite"], 0),
        (["completions", "bash"], 0),
        (["generate", "--model", b"\xff.model"], 1),
        ([], 2),
        (["generate", "--nope"], 2),
        (["describe", STATEMENTS, "missing.json"], 3),
    ],
)
def test_its_output_and_status_are_the_binarys(args, status):
    expected = run(BINARY, *args)
    assert expected[0] == status
    assert run(COMMAND, *args) == expected
    assert run(sys.executable, "-m", "framewright", *args) == expected


def test_there_is_one_version():
    version = importlib.metadata.version("framewright")
    assert framewright.__version__ == version
    assert run(COMMAND, "--version")[1] == f"framewright {version}\n".encode()


def test_the_package_is_marked_as_typed():
    files = {file.name for file in importlib.metadata.files("framewright")}
    assert {"py.typed", "_native.pyi"} <= files


def test_the_demo_needs_no_other_program():
    status, output, _ = run(COMMAND, "demo", "--dir", "demo", env={})
    assert status == 0
    assert b"glycogen" in output


def answering(model_path, on_ctrl_c):
    """`generate -`, once it has answered its first event."""
    # A process inherits whether a signal is ignored.
    before = signal.signal(signal.SIGINT, on_ctrl_c)
    args = [COMMAND, "generate", "--model", model_path, "-"]
    process = subprocess.Popen(args, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0)
    signal.signal(signal.SIGINT, before)
    process.stdin.write(LINE)
    assert process.stdout.readline() == b"ATM phosphorylates p53.\n"
    return process


def test_ctrl_c_ends_it_by_the_signal_and_without_a_traceback(model_path):
    with answering(model_path, signal.SIG_DFL) as process:
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (-signal.SIGINT, b"")


def test_ctrl_c_stays_ignored_in_a_background_job(model_path):
    with answering(model_path, signal.SIG_IGN) as process:
        process.send_signal(signal.SIGINT)
        assert process.communicate(LINE) == (b"ATM phosphorylates p53.\n", b"")
        assert process.returncode == 0


@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_a_closed_pipe_is_no_error(form):
    # The output must be longer than the command's buffer.
    rows = (f"A{number},binds,B{number}\n" for number in range(1000))
    Path("facts.csv").write_text("subject,predicate,object\n" + "".join(rows))
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        args = [COMMAND, "describe", "facts.csv", "--format", form]
        done = subprocess.run(args, stdout=pipe, stderr=PIPE, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_closed_streams_do_not_lead_messages_into_its_files():
    args = ["build", "--kb", KB, "--corpus", CONLLU, "--no-wordnet", "--out", "m"]
    closing = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh"]
    assert run(*closing, COMMAND, *args, "--state", "state")[0] == 0
    assert Path("state/lock").read_bytes() == b""
