"""Write the reference pages from the dbt yml files and the settings model.

uv run python docs/reference/generate.py
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel
from ruamel.yaml import YAML

from wardhouse.project import project_dir
from wardhouse.reading.layout import layout_names
from wardhouse.settings import Settings

NOTE = "<!-- Written by generate.py in this folder. Change the source, then run it. -->"


def pages() -> dict[str, str]:
    writers = {"input.md": input_page, "tables.md": tables_page, "settings.md": settings_page}
    return {name: "\n".join([NOTE, *write(), ""]) for name, write in writers.items()}


def input_page() -> Iterator[str]:
    yield "# Input tables\n\nEvery layout's tables and columns. Those required are in **bold**."
    first = ["native", "claims"]
    for layout in dict.fromkeys(first + layout_names(project_dir())):
        source = _read(project_dir() / "models" / "connectors" / layout / "sources.yml")["sources"][
            0
        ]
        yield f"\n## {layout}\n\n{_text(source['description'])}"
        for table in source["tables"]:
            yield f"\n### {_name(table)}\n\n{_text(table.get('description', ''))}\n"
            columns = table["columns"]
            if layout in first:
                rows = [[_name(c), _meta(c).get("kind", "text"), c["description"]] for c in columns]
                yield from _table(["Column", "Kind", "Meaning"], rows)
            else:
                yield ", ".join(map(_name, columns))


def tables_page() -> Iterator[str]:
    yield "# Published tables\n\nThe same descriptions are comments in the database."
    models = project_dir() / "models"
    folders = _read(project_dir() / "dbt_project.yml")["models"]["wardhouse"]
    for path in sorted(models.rglob("*.yml")):
        for model in _read(path).get("models", []):
            if not model.get("config", {}).get("contract"):
                continue
            schema = folders[path.relative_to(models).parts[0]]["+schema"]
            (key,) = (t["unique_key"] for t in model["data_tests"] if "unique_key" in t)
            yield f"\n## {model['config'].get('schema', schema)}.{model['name']}\n"
            parts = key["arguments"]["columns"] + key["arguments"].get("nullable", [])
            yield f"{_text(model['description'])} Key: {', '.join(parts)}.\n"
            yield from _table(
                ["Column", "Type", "Meaning"],
                [[c["name"], c["data_type"], c["description"]] for c in model["columns"]],
            )


def settings_page() -> Iterator[str]:
    yield "# Settings\n\nThe keys of `wardhouse.yml`. An unknown key is an error.\n"
    yield from _table(["Key", "Default", "Meaning"], list(_settings(Settings, "")))


def _settings(section: type[BaseModel], prefix: str) -> Iterator[list[str]]:
    for name, field in section.model_fields.items():
        default = field.default
        is_plain = isinstance(default, str | int | float)
        shown = f"`{json.dumps(default)}`".replace('"', "") if is_plain else ""
        yield [f"`{prefix}{name}`", "required" if field.is_required() else shown, field.description]
        by_name = ".NAME" if "dict[" in str(field.annotation) else ""
        for inner in _sections_in(field.annotation):
            yield from _settings(inner, f"{prefix}{name}{by_name}.")


def _sections_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections_in(argument)


def _read(path: Path) -> dict[str, Any]:
    return YAML(typ="safe").load(path.read_bytes())


def _meta(node: dict[str, Any]) -> dict[str, Any]:
    return node.get("config", {}).get("meta", {})


def _name(node: dict[str, Any]) -> str:
    meta, name = _meta(node), node["name"]
    if meta.get("numbered") or meta.get("repeats"):
        name += f"_1 to _{meta.get('numbered', 'n')}"
    return f"**{name}**" if meta.get("required") else name


def _text(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _table(headings: list[str], rows: list[list[Any]]) -> Iterator[str]:
    yield f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|"
    for row in rows:
        yield f"| {' | '.join(_text(cell or '') for cell in row)} |"


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text, encoding="utf-8")
