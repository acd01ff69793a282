"""Names that not every system can give a file."""

import re

_WINDOWS_DEVICE = re.compile(
    r"(?i)(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|\Z)"
)


def is_windows_device(name: str) -> bool:
    """Of one part of a path. Windows ignores its suffix, and any spaces before that."""
    return _WINDOWS_DEVICE.match(name) is not None


def is_valid_on_windows(path: str) -> bool:
    """A colon there names a stream or a drive. A last dot or space is dropped, so names clash."""
    return not re.search(r'[\x00-\x1f<>:"|?*]', path) and not any(
        part.endswith((".", " ")) or is_windows_device(part) for part in path.split("/")
    )
