"""A document's code blocks in one language, where later ones use what earlier ones set."""

from collections.abc import Callable

from skill_eval.facts.code.values import Scope

# What Python and JavaScript can use without an import.
_BUILT_IN = (
    *("open", "eval", "exec", "compile", "getattr", "__import__"),
    *("fetch", "require", "process", "Function", "Buffer", "atob", "XMLHttpRequest", "WebSocket"),
)


class Examples:
    """In most documents no block can have an effect, so none is parsed until one shows a sign.

    From then on all are, in order: to pick among them would leave stale values in the scope.
    """

    def __init__(self, is_worth_reading: Callable[[str], bool]) -> None:
        self._is_worth_reading = is_worth_reading
        self._has_shown_a_sign = False
        self._scope = Scope()
        self._unread: list[Callable[[Scope], object]] = []

    def add(self, text: str, read: Callable[[Scope], object]) -> None:
        if not self._has_shown_a_sign and not self._is_worth_reading(text):
            self._unread.append(read)
            return
        self._has_shown_a_sign = True
        earlier, self._unread = self._unread, []
        for each in earlier:
            each(self._scope)
        if self._uses_a_stand_in(text):
            read(Scope())
        read(self._scope)

    def _uses_a_stand_in(self, text: str) -> bool:
        """An earlier `def open` is not there when this block is run by itself."""
        variables = self._scope.variables
        return any(
            self._is_worth_reading(f"{name}(") and not self._is_worth_reading(variables[name].ref)
            for name in _BUILT_IN
            if name in variables and name in text
        )
