"""Five copies of meps with default settings, and fifty with `memory_limit: 6GB`."""

from functools import partial

from suite.bench import Bench, Cases
from suite.inputs.cache import X5, X50


def prepare(bench: Bench) -> None:
    bench.inputs.folder(X5)
    bench.inputs.folder(X50)


def cases(bench: Bench) -> Cases:
    yield X5, partial(_five, bench)
    yield X50, partial(_fifty, bench)


def _five(bench: Bench) -> None:
    if X5 in bench.usage:
        bench.page.write(f"{X5} is measured above.")
    bench.built(X5)


def _fifty(bench: Bench) -> None:
    settings = bench.scratch / "memory_limit.yml"
    settings.write_text("memory_limit: 6GB\n", encoding="utf-8")
    bench.build_once(X50, bench.inputs.folder(X50), "--config", settings)
