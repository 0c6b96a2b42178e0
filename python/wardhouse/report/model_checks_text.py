"""What `wardhouse check-model` prints."""

from typing import Any

from wardhouse.display.plain_text import paragraphs, span, table


def describe_review(result: dict[str, Any]) -> str:
    checks = table(
        f"The {result['model']} model of {result['rows']:,} rows, against data replicated from it",
        ["Quantity", "Observed", "Replicated", "95% of replicas", "P(replica >= observed)", ""],
        (
            [
                name,
                *(_short(row[key]) for key in ("observed", "replicated")),
                span(_short(row["low"]), _short(row["high"])),
                f"{row['p_at_least']:.3f}",
                row["verdict"],
            ]
            for name, row in result["checks"].items()
        ),
    )
    sensitivity = table(
        "Under other assumptions (unseen rows: mean log density, and share in the 90% interval)",
        ["Model", "Prior", "Estimate", "95% interval", "Held out", "External"],
        (
            [
                row["model"],
                row["prior"],
                _short(row["estimate"]),
                span(_short(row["low"]), _short(row["high"])),
                *(_validation(row[kind]) for kind in ("held_out", "external")),
            ]
            for row in result["sensitivity"]
        ),
    )
    return paragraphs(checks, sensitivity, "\n".join(result["notes"]))


def _short(value: float) -> float:
    return float(f"{value:.4g}")


def _validation(found: dict[str, float] | None) -> str:
    return (
        "{log_density:.2f} ± {log_density_se:.2f}, {coverage:.0%}".format(**found) if found else ""
    )
