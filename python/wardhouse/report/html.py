"""report.html: one file that loads nothing and is safe to pass on."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from wardhouse.display.blocks import Block, Items, Section, Text
from wardhouse.display.counts import without_small_counts
from wardhouse.report.studies import lay_out
from wardhouse.storage.study_tables import Study


def render(subtitle: str, sections: list[Section], studies: list[Study], as_of: object) -> str:
    templates = Environment(
        loader=PackageLoader("wardhouse.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"laid_out": lay_out, "kind": lambda block: type(block).__name__}
    return templates.get_template("report.html").render(
        subtitle=subtitle, sections=sections, studies=studies, as_of=as_of
    )


def render_failure(reasons: list[str]) -> str:
    blocks: list[Block] = [
        Text("Nothing was published. Any earlier warehouse and its report.html are untouched."),
        Items([("", without_small_counts(reason)) for reason in reasons], needs_attention=True),
    ]
    return render("The build stopped", [Section("Why it stopped", blocks)], [], None)
