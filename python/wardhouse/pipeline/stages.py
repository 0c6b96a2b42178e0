"""The stage that a dbt node belongs to, for progress and timings."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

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
    return BY_SCHEMA.get(schema.removeprefix("build_"), "your models")


def seconds_by_stage(nodes: list[dict[str, Any]]) -> dict[str, float]:
    """Nodes run side by side, so they share each moment, and the stages add up to the run."""
    spans = [
        (stage_of(node["id"], node["schema"]), node["started"], node["started"] + node["seconds"])
        for node in nodes
        if node["started"]
    ]
    seconds: dict[str, float] = defaultdict(float)
    for start, end in pairwise(sorted(moment for _, *span in spans for moment in span)):
        running = [stage for stage, first, last in spans if first <= start and end <= last]
        for stage in running:
            seconds[stage] += (end - start) / len(running)
    return seconds
