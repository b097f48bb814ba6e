"""Passes the native module's messages to `warnings` and `logging`."""

import logging
import warnings

_LOGGER = logging.getLogger("framewright")
# The frames are `tell`, the public function that called the native one, and its caller.
_CALLER = 3


class FramewrightWarning(UserWarning):
    """Something may be wrong with the input, or a part of it was left out."""


def tell(text: str, is_warning: bool) -> None:
    """Give a warning at the user's line, or else log the text."""
    if is_warning:
        warnings.warn(text, FramewrightWarning, stacklevel=_CALLER)
    else:
        _LOGGER.info("%s", text)
