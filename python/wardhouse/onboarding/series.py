"""Put numbered columns, such as diagnoses and their flags, in order."""

import re

from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Header

SERIES = ("diagnosis_code", "procedure_code", "present_on_admission", "in_month")
_NAMED_BY = {"diagnosis_code": ["diagnosis"], "procedure_code": ["procedure", "pcs"]}


def in_order(column: str, headers: list[Header]) -> list[Header]:
    """The principal one first, then each run of numbered headers."""
    runs: dict[str, list[Header]] = {}
    for header in sorted(headers, key=lambda own: own.position):
        runs.setdefault(stem(header), []).append(header)
    ordered = [sorted(run, key=lambda own: own.words.number or 0) for run in runs.values()]
    if column == "in_month":
        months = list(range(1, 13))
        return next((run for run in ordered if [own.words.number for own in run] == months), [])
    if column in _NAMED_BY:
        # `ICD_2` may be a diagnosis or a procedure, and while it is empty nothing tells.
        ordered = [
            run
            for run in ordered
            if run[0].words.has(*_NAMED_BY[column]) or any(own.values.filled for own in run)
        ]
    # A line's own diagnosis repeats one of the claim's.
    of_claim = [run for run in ordered if not run[0].words.has("line")]
    if any(run[0].values.filled for run in of_claim):
        ordered = of_claim
    # `OTHER_DX1` follows `DX1`, and runs are otherwise as in the file.
    ordered.sort(key=lambda run: (not _is_principal(run[0]), not _is_first(run[0])))
    found = [header for run in ordered for header in run]
    if len(found) > 1 and _is_principal(found[0]) and found[1].words.number == 1:
        main, first = (own.values for own in found[:2])
        if column != "present_on_admission" and main.filled and main.cells.equals(first.cells):
            return found[1:]
    return found


def align_flags(placement: Placement) -> None:
    """Flags are matched to diagnoses by their place, so they stay only if that is right."""
    flags = placement.columns.get("present_on_admission", [])
    codes = placement.columns.get("diagnosis_code", [])
    if flags and codes and _is_principal(flags[0]) and not _is_principal(codes[0]):
        flags = flags[1:] if flags[1:] and flags[1].words.number == 1 else flags
    is_aligned = len(flags) == len(codes) or all(
        (flag.words.number or 0) == (code.words.number or 0) or (at == 0 and len(flags) == 1)
        for at, (flag, code) in enumerate(zip(flags, codes, strict=False))
    )
    if flags and codes and is_aligned:
        placement.columns["present_on_admission"] = flags[: len(codes)]
    else:
        placement.columns.pop("present_on_admission", None)


def stem(header: Header) -> str:
    """The header with `{n}` for its last number."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", header.text)]
    if header.words.number is not None and numbers != [header.words.number]:
        # As in `DX_B`, or `MC043_OTHER_DX2`.
        return " ".join(sorted(header.words.readings[0]))
    return re.sub(r"\d+(?=\D*$)", "{n}", header.text)


def _is_principal(header: Header) -> bool:
    return header.words.has("principal")


def _is_first(header: Header) -> bool:
    return (header.words.number or 0) <= 1 and not header.words.has("other")
