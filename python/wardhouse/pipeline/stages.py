"""The stage that a dbt node belongs to, for progress and timings."""

from bisect import bisect
from collections import defaultdict
from itertools import pairwise
from typing import Any

# A stage, and when one of its nodes started and ended.
Span = tuple[str, float, float]

BY_SCHEMA = {
    "reference": "load",
    "input": "load",
    "staging": "clean",
    "intermediate": "marts",
    "marts": "marts",
    "bi": "marts",
    "quality": "check",
    "ml": "train",
    "scores": "score",
}
BY_VERB = {"load": "load", "run": "check", "fit": "train", "score": "score"}


def stage_of(unique_id: str, schema: str) -> str:
    kind, _, name = unique_id.split(".")[:3]
    if kind in ("test", "unit_test"):
        return "dbt tests"
    if kind == "exposure":
        return "publish"
    if schema == "computed":
        return BY_VERB.get(name.split("_")[0], "check")
    return BY_SCHEMA.get(schema, "your models")


def spans_of(nodes: list[dict[str, Any]]) -> list[Span]:
    return [
        (stage_of(node["id"], node["schema"]), node["started"], node["started"] + node["seconds"])
        for node in nodes
        if node["started"]
    ]


def timings(spans: list[Span], memory: list[tuple[float, int]]) -> dict[str, dict[str, float]]:
    """Nodes run side by side, so they share each moment, and the stages add up to the run.

    A stage's peak is that of the whole process while any of its nodes ran.
    """
    seconds: dict[str, float] = defaultdict(float)
    for start, end in pairwise(sorted(moment for _, *span in spans for moment in span)):
        running = [stage for stage, first, last in spans if first <= start and end <= last]
        for stage in running:
            seconds[stage] += (end - start) / len(running)
    peaks: dict[str, int] = defaultdict(int)
    for stage, first, last in spans:
        # From the sample before it, since a node may be over between two.
        during = memory[max(bisect(memory, (first,)) - 1, 0) : bisect(memory, (last,))]
        peaks[stage] = max([peaks[stage], *(size for _, size in during)])
    return {
        stage: {"seconds": round(spent, 2), "peak_gb": round(peaks[stage] / 1e9, 2)}
        for stage, spent in seconds.items()
    }
