"""Word lists that ship beside the code."""

from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML


@cache
def word_list(name: str, package: Path = Path(__file__).parent) -> Any:
    """The content of `words/<name>.yml`, with every value as text."""
    return YAML(typ="base").load((package / "words" / f"{name}.yml").read_bytes())
