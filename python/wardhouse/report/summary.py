"""The few lines that end a build."""

from collections.abc import Iterator
from pathlib import Path

from wardhouse.quality.gate import describe_failure
from wardhouse.report.contents import Contents, Row

MOST_NOTICES = 6


def summarise(contents: Contents, published: object, report: Path | None) -> str:
    lines = [f"Published {published}", *(f"  {line}" for line in data_lines(contents))]
    lines += [f"  {task['task']}: {task['line']}" for task in contents.tasks]
    lines += [f"  {line}" for row in contents.programme for line in _programme_lines(row)]
    attention = list(attention_lines(contents))
    shown = attention[:MOST_NOTICES] if report else attention
    if shown:
        lines += ["Needs attention", *(f"  {line}" for line in shown)]
    if len(attention) > len(shown):
        lines.append(f"  ...and {len(attention) - len(shown)} more in the report.")
    return "\n".join([*lines, f"Report: {report}"] if report else lines)


def data_lines(contents: Contents) -> Iterator[str]:
    yield (
        "{patients:,} patients, {encounters:,} encounters and {patient_years:,} patient-years, "
        "{data_start} to {as_of}".format(**contents.sizes, **contents.period)
    )
    read, kept, duplicate, rejected = (
        sum(table[f"rows_{kind}"] for table in contents.reconciliation)
        for kind in ("read", "kept", "duplicate", "rejected")
    )
    yield f"{read:,} rows read: {kept:,} kept, {duplicate:,} duplicate, {rejected:,} rejected"


def attention_lines(contents: Contents) -> Iterator[str]:
    for row in contents.failed_checks:
        yield (
            "{task}: {failures} model check(s) failed: {worst}. See ml.model_checks.".format(**row)
        )
    for task in contents.tasks:
        yield from (f"{task['task']}: {line}" for line in (task["warnings"] or "").splitlines())
    yield from map(describe_failure, contents.warnings)
    yield from (describe_notice(row) for row in contents.notices if row["needs_attention"])


def describe_notice(notice: Row) -> str:
    return f"{place_of(notice)}: {notice['message']}"


def place_of(notice: Row) -> str:
    place = ", ".join(filter(None, [notice["source_table"], notice["subject"]]))
    count = notice["row_count"]
    rows = f" ({count:,} row{'s' if count != 1 else ''})" if count else ""
    return place + rows


def _programme_lines(row: Row) -> list[str]:
    if row["status"] == "skipped":
        return ["{programme}: skipped. {message}".format(**row)]
    line = (
        "{programme}: enrol {enrolled:,} of {patients:,}; expected net benefit {net_benefit:,.0f} "
        "(95% interval {net_benefit_low:,.0f} to {net_benefit_high:,.0f})"
    )
    return [line.format(**row), f"  {row['message']}"]
