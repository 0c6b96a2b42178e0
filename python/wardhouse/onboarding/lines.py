"""Lines of YAML, in which the user's text stays text."""

import json
from collections.abc import Iterable

TODO, CHECK = "TODO", "CHECK"


def nested(key: str, given: Iterable[str]) -> list[str]:
    """The lines under their key, which is itself a comment when they all are."""
    if not (lines := list(given)):
        return []
    is_empty = all(line.lstrip().startswith("#") for line in lines)
    return [f"# {key}:" if is_empty else f"{key}:", *(f"  {line}" for line in lines)]


def comment(text: str) -> str:
    return f"# {printable(text)}"


def todo(text: str) -> str:
    """For what a build needs."""
    return comment(f"{TODO}: {text}")


def check(text: str) -> str:
    """For what could make a figure wrong."""
    return comment(f"{CHECK}: {text}")


def quoted(text: str) -> str:
    return printable(json.dumps(text, ensure_ascii=False))


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)
