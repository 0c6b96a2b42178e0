"""How often the 95% intervals of a programme's effect hold the truth, over simulated populations.

uv run python benchmarks/programme_effects.py PERCENT_SAVED [POPULATIONS]
"""

import sys
from collections.abc import Iterator

import polars as pl

from planted_programmes import OUTCOMES, plant
from wardhouse.causal import measure
from wardhouse.rows import Row


def results(seeds: range, saving: float, members: int = 12_000) -> pl.DataFrame:
    """A row for each population and outcome. The truth is the mean over all the populations."""
    found = [row for seed in seeds for row in _rows(seed, saving, members)]
    rows = pl.DataFrame(found, infer_schema_length=None)
    return rows.with_columns(pl.col("truth").mean().over("outcome")).with_columns(
        is_covered=pl.col("truth").is_between("low", "high")
    )


def _rows(seed: int, saving: float, members: int) -> Iterator[Row]:
    planted = plant(seed, saving, members)
    sample, study = planted.sample, measure(planted.sample)
    for name in OUTCOMES:
        outcome, effect = sample.outcomes[name], study.effects.get(name)
        naive = outcome.after / sample.follow_up[sample.is_enrolled].mean() - outcome.before
        yield {
            "outcome": name,
            "truth": planted.truth[name],
            "enrolled": sample.is_enrolled.sum(),
            "naive": naive[sample.is_enrolled].mean(),
            "failure": None if effect else study.failures[name].check.name,
            **{
                key: getattr(effect.change, key) if effect else None
                for key in ("value", "low", "high", "standard_error")
            },
        }


def main(percent_saved: int, populations: int = 400) -> None:
    first = 1000 * (1 + percent_saved)
    found = results(range(first, first + populations), percent_saved / 100)
    summary = found.group_by("outcome", maintain_order=True).agg(
        pl.mean("enrolled", "truth", "naive", "value", "standard_error", "is_covered"),
        spread=pl.std("value"),
        withheld=pl.col("failure").count(),
    )
    with pl.Config(tbl_cols=-1, tbl_width_chars=140, float_precision=4):
        print(summary)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
