"""The parts that the report is made of. Their text is plain, and the template escapes it."""

from dataclasses import dataclass, field

from wardhouse.display.charts import Chart
from wardhouse.display.tables import Table


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Lines:
    """As the terminal shows them."""

    text: str


@dataclass(frozen=True)
class Items:
    """Each item is a subject and what is said of it."""

    items: list[tuple[str, str]]
    needs_attention: bool = False


@dataclass(frozen=True)
class Figures:
    """Headline numbers, each with its label."""

    figures: list[tuple[str, str]]


@dataclass(frozen=True)
class Charts:
    charts: list[Chart]


@dataclass(frozen=True)
class Details:
    """What only a reviewer needs. It starts folded, and is printed only if it is open."""

    title: str
    blocks: list["Block"]


Block = Heading | Text | Lines | Items | Figures | Charts | Table | Details


@dataclass(frozen=True)
class Summary:
    """What a task says on the first screen and in the terminal, in words that anyone can read."""

    # Follows the task's title where a build ends.
    line: str
    # What the task found that someone should look into. Its `warnings` are shown as well.
    alerts: list[str] = field(default_factory=list)
