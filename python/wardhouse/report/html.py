"""report.html: one file that loads nothing and is safe to pass on."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from wardhouse.display.blocks import Items, Text
from wardhouse.display.counts import without_small_counts
from wardhouse.report.drawing import drawing, in_currency


@dataclass(frozen=True)
class Page:
    """A section, with its address and the heading that it stands under in the navigation."""

    key: str
    group: str
    title: str
    blocks: Sequence[object]


def render(subtitle: str, pages: list[Page], currency: str = "", has_charts: bool = True) -> str:
    templates = Environment(
        loader=PackageLoader("wardhouse.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "kind": lambda block: type(block).__name__,
        "drawing": drawing,
        "in_currency": in_currency,
    }
    scripts, licence = {"page-script": _read("templates/page.js")}, ""
    if has_charts:
        scripts = {
            "chart-library": _read("echarts/echarts.common.min.js"),
            "chart-script": _read("templates/charts.js"),
        } | scripts
        licence = "\n".join(
            _read(f"echarts/{name}") for name in ("NOTICE", "LICENSE", "LICENSE-d3")
        )
    return templates.get_template("report.html").render(
        subtitle=subtitle,
        pages=pages,
        currency=currency,
        scripts=scripts,
        # The browser runs these scripts and no other.
        script_hashes=" ".join(map(_hash, scripts.values())),
        licence=licence,
    )


def render_failure(reasons: list[str]) -> str:
    # Each task that reads the gate gives the same reason.
    lines = [line for reason in dict.fromkeys(reasons) for line in reason.splitlines()]
    blocks = [
        Text("Nothing was published. Any earlier warehouse and its report.html are untouched."),
        Items([("", without_small_counts(line.strip())) for line in lines], needs_attention=True),
        Text("Correct this, then build again."),
    ]
    page = Page("failure", "", "Why it stopped", blocks)
    return render("The build stopped", [page], has_charts=False)


def _read(path: str) -> str:
    return files("wardhouse.report").joinpath(path).read_text(encoding="utf-8")


def _hash(script: str) -> str:
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
