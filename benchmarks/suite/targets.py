"""The speed targets, each judged on figures of this run alone."""

import operator
from collections.abc import Callable

from suite.bench import Bench
from suite.inputs.cache import X5, X50
from suite.parts import peer, rebuilds
from suite.parts.cookbook import SLOWEST

BOUNDS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}
Target = tuple[str, Callable[[], float], str, float]


def judge(bench: Bench) -> None:
    bench.page.write("## Targets")
    for title, figure, bound, limit in _targets(bench):
        try:
            value = figure()
        except KeyError:
            measured, verdict = "", "not measured"
        else:
            measured = f"{value:,.3f}".rstrip("0").rstrip(".")
            verdict = "met" if BOUNDS[bound](value, limit) else "missed"
        bench.page.row(
            {"Figure": title, "Target": f"{bound} {limit:.3g}", "Measured": measured, "": verdict}
        )
    if bench.failed:
        bench.page.write(f"Failed: {'; '.join(bench.failed)}.")


def _targets(bench: Bench) -> list[Target]:
    def ratio(one: str, other: str) -> Callable[[], float]:
        return lambda: bench.usage[one].seconds / bench.usage[other].seconds

    def seconds(title: str) -> Callable[[], float]:
        return lambda: bench.usage[title].seconds

    def figure(title: str) -> Callable[[], float]:
        return lambda: bench.figures[title]

    targets: list[Target] = []
    for name, whole, alone in zip(peer.INPUTS, (2.5, 3), (3, 4), strict=True):
        theirs, lead = peer.JOB.format(name), peer.AUC_LEAD.format(name)
        for ours, times in ((name, whole), (peer.ADMISSION_ONLY.format(name), alone)):
            targets += [
                (f"PyHealth's time over ours, {ours}", ratio(theirs, ours), "at least", times)
            ]
        targets += [(lead, figure(lead), "at least", 0)]
    return [
        *targets,
        ("The smallest build over the imports", ratio(peer.SMALLEST, peer.IMPORTS), "at most", 2.2),
        (f"Peak GB, {X5}", lambda: bench.usage[X5].peak_gb, "under", 4),
        (f"Time of {X50} over {X5}", ratio(X50, X5), "at most", 12),
        *((f"Seconds, {title}", seconds(title), "under", 10) for title in rebuilds.UNCHANGED),
        (rebuilds.DIFFERING, figure(rebuilds.DIFFERING), "at most", 0),
        (SLOWEST, figure(SLOWEST), "under", 200),
    ]
