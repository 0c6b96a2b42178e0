"""Find the files of a FHIR export, and cut them into resources that know their line."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple, TextIO, cast

from wardhouse.errors import DataError
from wardhouse.reading.source import Source

FHIR = "fhir"
MAX_RESOURCE_LENGTH = 100_000_000

_JSON = re.compile(r"\.(ndjson|jsonl?)(\.gz)?$", re.I)
_SPACE = re.compile(r"[\s\ufeff]*")
_CHUNK = 1 << 20
_DECODER = json.JSONDecoder(strict=False)


class Resource(NamedTuple):
    line: int
    text: str
    full_url: str | None = None


def is_json(source: Source) -> bool:
    return _JSON.search(source.path.name) is not None


def holds_fhir(sources: Iterable[Source]) -> bool:
    """Whether any of these files has FHIR resources."""
    for source in filter(is_json, sources):
        with suppress(DataError), source.open_bytes() as stream:
            if b'"resourceType"' in stream.read(_CHUNK).replace(b"\0", b""):
                return True
    return False


def read_resources(source: Source) -> Iterator[Resource]:
    """A line of NDJSON is passed on unchecked. Any other file must be sound throughout."""
    with source.open_bytes() as stream:
        encoding = json.detect_encoding(stream.read(4))
        stream.seek(0)
        text = io.TextIOWrapper(cast(BinaryIO, stream), encoding, errors="replace")
        is_lines = _has_lines(source, text.read(_CHUNK))
        text.seek(0)
        yield from (_lines if is_lines else _documents)(source.label, text)


def _has_lines(source: Source, head: str) -> bool:
    """By the content where it can be, since NDJSON is often named .json."""
    first, newline, rest = head.lstrip().partition("\n")
    if first.startswith("[") or first.rstrip() == "{":
        return False
    if re.search(r"\.json(\.gz)?$", source.path.name, re.I):
        return bool(newline) and first.rstrip().endswith("}") and rest.lstrip().startswith("{")
    return True


def _lines(label: str, text: TextIO) -> Iterator[Resource]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_RESOURCE_LENGTH), ""), 1):
        if len(line) == MAX_RESOURCE_LENGTH:
            raise _too_long(label, number)
        line = line.strip(" \t\n\ufeff\x1a")
        if '"Bundle"' in line:
            with suppress(ValueError, RecursionError):
                yield from _unbundled(number, _DECODER.decode(line), line)
                continue
        if line:
            yield Resource(number, line)


def _documents(label: str, text: TextIO) -> Iterator[Resource]:
    scanner = _Scanner(label, text)
    while start := scanner.peek():
        if start == "[":
            for _ in scanner.members("[", "]"):
                yield from _object(scanner)
        else:
            yield from _object(scanner)


def _object(scanner: "_Scanner") -> Iterator[Resource]:
    """A Bundle is read an entry at a time, so that it may be larger than memory."""
    line, elements = scanner.line, {}
    for _ in scanner.members("{", "}"):
        name = scanner.value()
        scanner.take(":")
        if name == "entry" and scanner.peek() == "[":
            for _ in scanner.members("[", "]"):
                yield from _entry(scanner.line, scanner.value())
        else:
            elements[str(name)] = scanner.value()
    yield from _unbundled(line, elements)


def _unbundled(
    line: int, resource: Any, text: str | None = None, full_url: str | None = None
) -> Iterator[Resource]:
    if isinstance(resource, dict) and resource.get("resourceType") == "Bundle":
        entries = resource.get("entry") or []
        for entry in entries if isinstance(entries, list) else [entries]:
            yield from _entry(line, entry)
    else:
        yield Resource(line, text or json.dumps(resource), full_url)


def _entry(line: int, entry: Any) -> Iterator[Resource]:
    match entry:
        case {"resource": resource, "fullUrl": str(full_url)}:
            yield from _unbundled(line, resource, full_url=full_url)
        case {"resource": resource}:
            yield from _unbundled(line, resource)
        # How a bulk export says what was deleted since the last one.
        case {"request": {"method": "DELETE", "url": str(url)}} if "?" not in url:
            kind, _, name = url.rpartition("/")
            deleted = {"resourceType": kind.split("/")[-1], "id": name, "status": "deleted"}
            yield from _unbundled(line, deleted)


class _Scanner:
    """Steps through JSON text, holding only the value at hand."""

    def __init__(self, label: str, text: TextIO) -> None:
        self._label, self._text = label, text
        self._held, self._at = "", 0
        self.line = 1

    def peek(self) -> str:
        """The next character that is not a space; empty at the end of the file."""
        while True:
            space = _SPACE.match(self._held, self._at)
            self._move(space.end() if space else self._at)
            if self._at < len(self._held) or not self._read_more():
                return self._held[self._at : self._at + 1]

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._broken(self.line)
        self._at += 1

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at the start of each member of an array or object."""
        self.take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.take(",")
        self.take(closing)

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._held, self._at)
            except json.JSONDecodeError as error:
                line = self.line + self._held.count("\n", self._at, error.pos)
                is_cut = error.msg.startswith("Unterminated") or len(self._held) - error.pos < 10
                if not (is_cut and self._read_more()):
                    raise self._broken(line) from None
            except (RecursionError, ValueError):
                raise self._broken(self.line) from None
            else:
                # A number may go on in the next chunk.
                if len(self._held) - end > 2 or not self._read_more():
                    self._move(end)
                    return value

    def _move(self, to: int) -> None:
        self.line += self._held.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        unread = len(self._held) - self._at
        if unread >= MAX_RESOURCE_LENGTH:
            raise _too_long(self._label, self.line)
        if more := self._text.read(max(_CHUNK, unread)):
            self._held, self._at = self._held[self._at :] + more, 0
        return bool(more)

    def _broken(self, line: int) -> DataError:
        return DataError(
            f"{self._label}, line {line}: not valid JSON, so the rest of the file cannot be read. "
            "It may be cut short. Export it again, or move it out of the folder."
        )


def _too_long(label: str, line: int) -> DataError:
    return DataError(
        f"{label}, line {line}: a resource of more than {MAX_RESOURCE_LENGTH:,} characters. "
        "Export it without attachments, or move the file out of the folder."
    )
