"""Regular expressions that cost nothing until a file needs them."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:

    def LazyPattern(source: str, flags: int = 0) -> re.Pattern[str]: ...  # noqa: N802

else:

    class LazyPattern:
        """Stands in for `re.compile`. Compiling them all at import would slow every start."""

        def __init__(self, source: str, flags: int = 0) -> None:
            self.pattern = source
            self._flags = flags

        def __getattr__(self, name: str) -> Any:
            method = getattr(re.compile(self.pattern, self._flags), name)
            setattr(self, name, method)
            return method
