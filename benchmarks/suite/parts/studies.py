"""Each long comparison of methods, with its default budget."""

from functools import partial

from suite.bench import WARDHOUSE, Bench, Cases
from suite.inputs.cache import X5

USUAL = {"risk": "meps", "cost": "sparcs_hip", "prescribing": "namcs"}
LARGE = {"risk": X5, "cost": "synpuf_100k", "prescribing": "demo"}


def prepare(bench: Bench) -> None:
    if bench.is_large:
        bench.inputs.folder(X5)


def cases(bench: Bench) -> Cases:
    for inputs in [USUAL, LARGE] if bench.is_large else [USUAL]:
        for study, name in inputs.items():
            title = f"study {study}, {name}"
            yield title, partial(_study, bench, title, study, name)


def _study(bench: Bench, title: str, study: str, name: str) -> None:
    bench.time(title, WARDHOUSE, "study", study, "--out", bench.built(name).out)
