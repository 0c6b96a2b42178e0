"""Which of a layout's tables hold the user's dimensions, and whether they can be dimensions."""

from collections.abc import Iterator

from wardhouse.reading.layout import Layout
from wardhouse.reading.names import name_key
from wardhouse.settings.reading import ReadingSettings

_ALWAYS = ("payer", "plan")
# Published tables have dimensions of their own by these names.
_TAKEN = ("sex", "age", "age_band", "year", "all", "cover", "tenth", "prior_cost_fifth")


def dimensions_of(table: str, layout: Layout, settings: ReadingSettings) -> list[str]:
    homes = _homes(layout)
    names = [
        name
        for key, listed in settings.dimensions.items()
        if homes.get(key) == table
        for name in listed
        if name_key(name) not in _ALWAYS
    ]
    return list(dict.fromkeys(names))


def dimension_faults(layout: Layout, settings: ReadingSettings) -> Iterator[str]:
    homes = _homes(layout)
    taken = {name_key(name) for name in _TAKEN}
    seen: dict[str, tuple[str, str]] = {}
    for key, names in settings.dimensions.items():
        if key not in homes:
            cure = f"Choose from: {', '.join(homes)}." if homes else "It has only payer and plan."
            yield f"dimensions: the {layout.name} layout takes none from '{key}'. {cure}"
            continue
        features = {name_key(name) for name in settings.attributes.get(homes[key], [])}
        for name in names:
            place = f"dimensions.{key}: '{name}'"
            if name_key(name) in features:
                yield f"{place} is under `attributes` too, but is never a feature. Keep one."
            elif name_key(name) in taken:
                yield f"{place} is a cut that results already have. Remove or rename it."
            elif seen.setdefault(name_key(name), (homes[key], name)) != (homes[key], name):
                yield f"{place} is named twice. Keep one."


def _homes(layout: Layout) -> dict[str, str]:
    """The table meant by each key of the setting: the contract's name for it, or the layout's."""
    tables = {table.name for table in layout.tables}
    stated = layout.meta.get("dimensions", {})
    homes = {key: stated.get(key, key) for key in ("patients", "coverage")}
    return {name: table for key, table in homes.items() if table in tables for name in (key, table)}
