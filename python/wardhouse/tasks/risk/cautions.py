"""What the user must know before trusting a model's scores."""

from collections.abc import Iterator

from wardhouse.rows import Row
from wardhouse.tasks.risk.stored import StoredModel

# Published models of health outcomes seldom pass 0.9.
SUSPICIOUS_AUC = 0.95
MUCH_IMPORTANCE = 0.2


def auc_warnings(metrics: list[Row], stored: StoredModel) -> Iterator[str]:
    aucs = [row for row in metrics if row["metric"] == "auc" and row["model"] == stored.name]
    if any(row["split"] != "test" and (row["low"] or 0) <= 0.5 for row in aucs):
        yield "The model is not clearly better than chance. Do not act on it."
    if (best := max((row["value"] for row in aucs), default=0)) >= SUSPICIOUS_AUC:
        feature = stored.features[int(stored.reference.importance.argmax())]
        yield (
            f"An AUC of {best:.3f} is too good to be true. Look for a leak, such as an attribute "
            "that was filled in after the outcome or a record dated too early. The model leans "
            f"most on {feature.family} {feature.name}."
        )


def groups_over_limit(subgroups: list[Row], limit: float, end: str) -> str:
    """Those whose missed share passes the limit at this `end`: its `value`, or its `low`."""
    return ", ".join(
        f"{row['dimension']} {row['subgroup']} ({row['value']:.1%})"
        for row in subgroups
        if row["metric"] == "missed_share"
        and row["split"] != "cross_validation"
        and (row[end] or 0) > limit
    )


def history_warnings(importance: float) -> Iterator[str]:
    if importance >= MUCH_IMPORTANCE:
        yield (
            f"Features that carry {importance:.0%} of the model count more history for today's "
            "patients than for those it learnt from. Their drift cannot be measured, and "
            "probabilities may run high. Add earlier years of data."
        )


def drift_warnings(drifted: list[Row]) -> list[str]:
    changes = [
        f"the outcome rate went from {row['before']:.1%} to {row['now']:.1%} after {row['name']}"
        for row in drifted
        if row["family"] == "outcome_rate"
    ]
    if features := len(drifted) - len(changes):
        changes.append(f"{features} of the features that the model leans on moved since training")
    if not changes:
        return []
    return [
        f"Drift: {'; '.join(changes)}. Probabilities may be off, and the limit on missed events "
        "no longer holds. See ml.drift."
    ]
