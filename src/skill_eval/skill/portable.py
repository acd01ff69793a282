"""Names that not every system can give a file."""

import re

_WINDOWS_DEVICE = re.compile(r"(?i)(?:con|conin\$|conout\$|prn|aux|nul|com\d|lpt\d) *(?:\.|\Z)")


def is_windows_device(name: str) -> bool:
    """Of one part of a path. Windows ignores its suffix, and any spaces before that."""
    return _WINDOWS_DEVICE.match(name) is not None
