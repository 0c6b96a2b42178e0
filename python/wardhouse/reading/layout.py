"""The tables and columns of an input layout, as its dbt source file declares them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML

from wardhouse.errors import UsageError
from wardhouse.project import project_dir
from wardhouse.settings.base import Names, suggestion

Kind = Literal["id", "text", "date", "month", "money", "number", "private"]

_END_WORDS = frozenset(
    ["end", "stop", "thru", "to", "termination", "discharge", "dschrg", "dischtime", "outtime"]
)
_COMMON_TABLES = "models/input/sources.yml"


class Column(BaseModel, frozen=True):
    name: str
    kind: Kind = "text"
    required: bool = False
    aliases: Names = []
    # The values that the models know, where the column is an enumeration.
    choices: Names = []
    # Missing markers that are real values here, as `Na` is among measurement names.
    not_missing: Names = []
    # The dates span more than a century, so a two-digit year cannot be completed.
    full_year: bool = False
    # A code that has no dot of its own, so that `21.0` can only be 21 saved as a float.
    whole: bool = False
    # A list of any length, from numbered headers such as `name_1`.
    repeats: bool = False
    # Several headers for it hold its characters in turn.
    joins: bool = False
    # For a month: the column with its year, beside which it may be a bare number.
    year_in: str | None = None

    @property
    def is_end(self) -> bool:
        """A date that closes a span, and so may lie far ahead."""
        return not _END_WORDS.isdisjoint(self.name.split("_"))

    @property
    def is_whole(self) -> bool:
        return self.whole or bool(self.choices) or (self.kind == "id" and self.name.endswith("id"))


class Table(BaseModel, frozen=True):
    name: str
    columns: list[Column]
    files: Names
    required: bool = False
    # Rules on which headers must be there, each like `visit_id or patient_id and date`.
    needs: Names = []
    # Its publisher separates fields by tabs and never quotes them, so a quote is just text.
    unquoted_tabs: bool = False
    # A file with a name like its own is usually something else, and does not stop the build.
    is_named_exactly: bool = False

    @property
    def stored_columns(self) -> list[Column]:
        return [column for column in self.columns if column.kind != "private"]

    @property
    def private_columns(self) -> list[Column]:
        return [column for column in self.columns if column.kind == "private"]

    def unmet_needs(self, present: set[str]) -> list[str]:
        return [
            rule.replace(" or ", ", or ")
            for rule in self.needs
            if not any(present.issuperset(option.split(" and ")) for option in rule.split(" or "))
        ]


@dataclass(frozen=True)
class Layout:
    name: str
    tables: list[Table]
    meta: dict[str, Any]
    project: Path


def layout_names(project: Path) -> list[str]:
    return sorted(path.parent.name for path in project.glob("models/connectors/*/sources.yml"))


def load_layout(name: str, project: Path) -> Layout:
    known = layout_names(project)
    if name not in known:
        raise UsageError(f"Unknown format '{name}'. {suggestion(name, known)}")
    path = project / "models" / "connectors" / name / "sources.yml"
    source = _sources(path)[0]
    common = next(s for s in _sources(project_dir() / _COMMON_TABLES) if s["name"] == "common")
    try:
        tables = [_table(declared) for declared in source["tables"] + common["tables"]]
    except ValidationError as error:
        raise UsageError(f"{path}: {error}") from None
    return Layout(name, tables, _meta(source), project)


def _sources(path: Path) -> list[dict[str, Any]]:
    return _parsed(path.read_bytes())["sources"]


@cache
def _parsed(text: bytes) -> dict[str, Any]:
    """A build asks for its layout several times, and `init` for every layout."""
    return YAML(typ="safe").load(text)


def _table(declared: dict[str, Any]) -> Table:
    columns = [column for entry in declared["columns"] for column in _columns(entry)]
    meta = {"files": [declared["name"]], **_meta(declared)}
    return Table(name=declared["name"], columns=columns, **meta)


def _columns(declared: dict[str, Any]) -> list[Column]:
    """`numbered: 3` declares `name_1` to `name_3` at once."""
    name, meta = declared["name"], dict(_meta(declared))
    count = meta.pop("numbered", 0)
    names = [f"{name}_{number}" for number in range(1, count + 1)] or [name]
    return [Column(name=each, **meta) for each in names]


def _meta(node: dict[str, Any]) -> dict[str, Any]:
    return node.get("config", {}).get("meta", {})
