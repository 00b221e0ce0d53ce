"""The one error that bad input raises. The command and the page each decide how to show it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

# A path into a scenario, such as ("format", "games") or ("players", "Ann").
Key = tuple[str, ...]


class Place(NamedTuple):
    """Where something was written."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class InputError(ValueError):
    """Input that cannot be used: the cause, the fix, and the place or key where they are known."""

    def __init__(
        self, cause: str, fix: str = "", place: Place | None = None, key: Key = ()
    ) -> None:
        super().__init__(cause, fix)
        self.cause = cause
        self.fix = fix
        self.place = place
        self.key = key

    @property
    def file(self) -> str | None:
        return self.place.file if self.place else None

    @property
    def line(self) -> int | None:
        return self.place.line if self.place else None

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        return f"{where}{self.cause}. {self.fix}".rstrip()


class RuleFault(InputError):
    """Something that went wrong while a user's own rule was running."""


@contextmanager
def in_run(number: int) -> Iterator[None]:
    """Say in which run a user's own rule went wrong."""
    try:
        yield
    except RuleFault as fault:
        raise RuleFault(f"in run {number}, {fault.cause}", fault.fix, fault.place) from None


def names_code(value: object) -> bool:
    """Whether a key's value is a user's own rule, or the name of one, such as "rules.py:points"."""
    return callable(value) or (isinstance(value, str) and ".py:" in value)


@contextmanager
def located(places: Mapping[Key, Place]) -> Iterator[None]:
    """Give an error with no place that of its key, or of the nearest table that holds the key."""
    try:
        yield
    except InputError as error:
        for length in range(len(error.key), -1, -1):
            error.place = error.place or places.get(error.key[:length])
        raise


def suggest(word: str, known: Iterable[str]) -> str:
    """The fix for an unknown word: the nearest known one, or else the choice."""
    from difflib import get_close_matches  # Slow to load in a browser, and seldom needed.

    choices = list(known)
    folded = {choice.casefold(): choice for choice in reversed(choices)}
    if near := get_close_matches(word[:200].casefold(), folded, n=1):
        return f'Did you mean "{folded[near[0]]}"?'
    more = ", …" if len(choices) > 24 else ""
    shown = [f'"{choice}"' if "," in choice else choice for choice in choices[:24]]
    return f"Use one of: {', '.join(shown)}{more}."


def quoted(value: object) -> str:
    """A user's value as a message shows it: on one line, short, and with no control codes."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of over 60 digits"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if not (text := str(value)[:61]).isprintable():
        text = "".join(c if c.isprintable() else "\ufffd" for c in text)
    text = text if len(text) <= 60 else text[:59] + "…"
    return f'"{text}"' if isinstance(value, str) else text
