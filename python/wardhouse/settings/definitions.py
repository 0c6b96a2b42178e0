"""Named definitions that ship with the product, and the short forms that change them."""

from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from wardhouse.settings.base import suggestion

Definitions = dict[str, dict[str, Any]]


def shipped_definitions(file_name: str) -> Definitions:
    return YAML(typ="base").load(files(__package__).joinpath(file_name).read_text("utf-8"))


def is_off(written: Any) -> bool:
    return str(written).lower() in ("false", "no", "off", "none")


def is_on(written: Any) -> bool:
    return str(written).lower() in ("true", "yes", "on", "")


def changes_by_name(
    given: Any, shipped: Definitions, on_by_default: Iterable[str], noun: str, needs: str
) -> Any:
    """Expand a list of names, `name: true` and `name: false`. None marks one that is off."""
    if isinstance(given, str | list):
        given = dict.fromkeys(map(str, [given] if isinstance(given, str) else given), "true")
    if not isinstance(given, dict):
        return given
    named: dict[str, Any] = {}
    for name, written in (dict.fromkeys(on_by_default, "true") | given).items():
        changes: dict[str, Any] = written if isinstance(written, dict) else {}
        if not (isinstance(written, dict) or is_off(written) or is_on(written)):
            raise ValueError(f"{name}: write true, false, or the {noun}'s keys.")
        if name not in shipped and needs not in changes and not is_off(written):
            raise ValueError(
                f"'{name}' is not a shipped {noun}. {suggestion(name, shipped)} "
                f"To define your own, give its `{needs}`."
            )
        named[name] = None if is_off(written) else changes
    return named


def laid_over(shipped: Definitions, named: dict[str, Any]) -> dict[str, Any]:
    def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
        # Narrowing who is eligible must not drop the other rules about who is.
        if isinstance(changes.get("eligible"), dict):
            changes = changes | {"eligible": base.get("eligible", {}) | changes["eligible"]}
        return base | changes

    return {
        name: None if changes is None else merged(shipped.get(name, {}), changes)
        for name, changes in named.items()
    }
