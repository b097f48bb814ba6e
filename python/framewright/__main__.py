"""The `framewright` command, which `python -m framewright` also runs."""

import os
import signal
import sys
from typing import NoReturn

from . import _native

_STANDARD_STREAMS = range(3)


def main() -> NoReturn:
    """Run the command line in a process that is set up as the Rust binary's is."""
    # Python's handler only sets a flag, which the command would never look at. If the
    # parent has had Ctrl-C ignored, Python has no handler, and it stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    _fill_closed_streams()
    sys.exit(_native.run_command(["framewright", *sys.argv[1:]]))


def _fill_closed_streams() -> None:
    """Keep a model from taking the number of a closed stream, and so its messages."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) in _STANDARD_STREAMS:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


if __name__ == "__main__":
    main()
