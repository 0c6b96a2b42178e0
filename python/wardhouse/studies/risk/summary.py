"""What the risk study says when it ends."""

from collections.abc import Iterator

from wardhouse.evaluation.threshold import events_needed
from wardhouse.studies.risk.comparison import RULES, Row
from wardhouse.studies.risk.evaluator import ENSEMBLE, Recipe
from wardhouse.studies.risk.parts import Parts
from wardhouse.studies.risk.protocol import Contest


def summarise(parts: Parts, contest: Contest, unseen: list[Row]) -> str:
    limit = f"{parts.settings.max_missed_share * 100:g}%"
    by_split = {split: [row for row in unseen if row["split"] == split] for split in parts.unseen}
    last, rows = list(by_split.items())[-1]
    lines = [
        f"Risk study of {parts.outcome}: {len(contest.compared)} models and "
        f"{len(contest.searched)} sets of options, chosen on validation.",
        "",
        f"The finalists on unseen rows ({last}). * missed more than {limit}.",
        *_table(rows, limit),
        "",
        *(_breaches(split, own, limit) for split, own in by_split.items()),
        *_cautions(parts, contest),
        "",
        f"The winner on validation is {contest.winner}.",
        *(_verdict(split, own, contest.winner) for split, own in by_split.items()),
        *_against_the_default(rows),
        *how_to_use(parts.outcome, contest.winner),
        "",
    ]
    return "\n".join(lines)


def _table(rows: list[Row], limit: str) -> Iterator[str]:
    width = max(len(row["name"]) for row in rows)
    line = "  {:<{width}}  {:>5}  {:>10}  {:>8} {:>5}  {:>8} {:>5}".format
    yield f"  {'':<{width}}  {'':>5}  {'FPR at':>10}  {'Thesis rule':>14}  {'Neyman-Pearson':>14}"
    yield line("", "AUC", f"{limit} missed", *["missed ", "FPR"] * 2, width=width)
    for row in sorted(rows, key=lambda row: row["fpr_at_miss_limit"]):
        cells = [f"{row['auc']:.3f}", f"{row['fpr_at_miss_limit']:.3f}"]
        for rule in RULES:
            mark = "*" if row[f"{rule}_broke_limit"] else " "
            cells += [f"{row[f'{rule}_missed']:.1%}{mark}", f"{row[f'{rule}_fpr']:.3f}"]
        yield line(row["name"], *cells, width=width)


def _breaches(split: str, rows: list[Row], limit: str) -> str:
    thesis, neyman_pearson = (sum(row[f"{rule}_broke_limit"] for row in rows) for rule in RULES)
    return (
        f"Over {limit} missed ({split}): {thesis} of {len(rows)} models by the thesis's rule, "
        f"{neyman_pearson} by Neyman-Pearson."
    )


def _cautions(parts: Parts, contest: Contest) -> Iterator[str]:
    if not all(finalist.np_threshold.is_promised for finalist in contest.finalists):
        needed = events_needed(parts.settings.max_missed_share, parts.settings.confidence)
        yield (
            f"Validation has fewer than the {needed} patients with the outcome that the "
            "Neyman-Pearson rule needs to promise the limit."
        )
    if len(parts.unseen) == 1:
        yield "The data has no later year that could be held out."


def _verdict(split: str, rows: list[Row], winner: Recipe) -> str:
    others = [row for row in rows if row["name"] != str(winner)]
    better = [row["name"] for row in others if row["fpr_less_winner_high"] < 0]
    worse = sum(row["fpr_less_winner_low"] > 0 for row in others)
    named = f" ({'; '.join(better)})" if better else ""
    return (
        f"  Against its FPR ({split}), {worse} are clearly worse, "
        f"{len(others) - worse - len(better)} within noise and {len(better)} clearly better{named}."
    )


def _against_the_default(rows: list[Row]) -> Iterator[str]:
    [default] = (row for row in rows if row["model"] == ENSEMBLE)
    if default.get("fpr_less_winner_low", 1) <= 0:
        yield "It is not clearly better than the default ensemble, so there is no need to change."


def how_to_use(outcome: str, winner: Recipe) -> Iterator[str]:
    yield "To make it the build's model, put this in wardhouse.yml and build again:"
    options = f", options: {winner.options_text}" if winner.options else ""
    choice = f"{{learner: {winner.learner}{options}}}"
    yield f"  risk: {choice}" if outcome == "admission" else f"  outcomes: {{{outcome}: {choice}}}"
    if winner.learner == ENSEMBLE:
        yield "That is the default."
    if winner.imbalance.approach != "threshold":
        yield f"A build fits it without {winner.imbalance}, and calibrates it on held-out rows."
