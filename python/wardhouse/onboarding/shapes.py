"""What a column's values look like."""

from functools import cached_property

import polars as pl

from wardhouse.onboarding.spellings import known_spellings
from wardhouse.reading.date_shapes import IS_ORDERED, read_as, take_apart, without_time

MOST_CODES = 25
# Real columns hold some slips.
_MOST_ROWS = 0.85
_LIKE_A_DATE = r"(\d{8}|\d{12}|\d{14})(\D.*)?|\w+\W+\w+\W+\d.*|\d\d?[A-Z]{3,9}\d+.*|.*[年년].*"
_ICD_10 = r"[A-Z]\d[0-9A-Z]\.?[0-9A-Z]{0,4}"
_ICD_9 = r"(\d{3}|V\d\d|E\d{3})\.?\d{0,2}"

# What the values must be, for a header to be believed.
_PATTERNS = {
    "id": r"\S{1,80}( \S+)?",
    "money": r"[-+(]?\s*([^\w\s]{1,2}|[A-Z]{3})?\s*-?[\d.,' ]*\d\.?"
    r"(E[-+]?\d+)?\s*(\W{1,2}|[A-Z]{2,3})?",
    "number": r"[-+]?[\d.,]*\d",
    "counter": r"\d{1,6}(\.0)?",
    "suffix": r"\w{1,3}",
    "digit": r"0?\d",
    "two_digits": r"\d{1,2}",
    "frequency": r"[0-9A-Z]",
    "year": r"(19|20)\d\d",
    "month": r"(19|20)\d\d[-/]?(0[1-9]|1[0-2])|(0?[1-9]|1[0-2])([-/](19|20)\d\d)?",
    "diagnosis": f"{_ICD_10}|{_ICD_9}",
    "icd_procedure": r"[0-9B-HX][0-9A-HJ-NP-Z]{6}|\d\d\.?\d{1,2}",
    "hcpcs": r"\d{4}[0-9A-Z]|[A-Z]\d{4}",
    "ndc": r"\d{7,11}|\d{4,5}-\d{3,4}-\d{1,2}",
    "bill_type": r"0?[1-9]\d[0-9A-Z]?",
    "revenue_code": r"\d{1,4}",
    "place_of_service": r"\d{1,2}",
    "certification_number": r"\d[0-9A-Z]{4,5}",
    "poa": r"[YNUWEX01]|YES|NO",
    "icd_version": r"0?9|1?0|ICD[\W_]?(9|10).*",
    "words": r".*\p{L}{3}.*",
    "label": r".+",
}
# What tells a column whose header says nothing: the shape of nearly all its values, the codes that
# are common in any claims, and their least share.
_SIGNS = {
    "diagnosis": (f"{_ICD_10}|{_ICD_9}", r"[A-Z]\d\d(\.\w+|\w?|\w{3,4})|4019|25000|2724", 0.1),
    "hcpcs": (_PATTERNS["hcpcs"], r"9921[2-5]|9928[3-5]|36415|80053|85025", 0.03),
    "icd_procedure": (_PATTERNS["icd_procedure"], r"[0-5B]\w{3}[0-478X]\w[ZX1]", 0.5),
    "ndc": (r"\d{11}|\d{4,5}-\d{3,4}-\d{1,2}", r"[014-7]\d{10}|\d+-\d+-\d+", 0.8),
    "bill_type": (r"0?[1-8][1-9][0-9A-Z]", r"0?(11|13|14|21|32|85)[178]", 0.5),
    "revenue_code": (r"0?\d{3}", r"0?(25\d|30\d|45\d|636|1[12]0|510|320)", 0.2),
    "place_of_service": (r"\d\d?", r"11|2[1-3]|81", 0.6),
    "sex": (r"[MFU]|MALE|FEMALE|UNKNOWN", r"M|MALE", 0.1),
}
_DESCRIPTIONS = {
    "diagnosis": "ICD diagnoses",
    "hcpcs": "HCPCS codes",
    "icd_procedure": "ICD procedures",
    "ndc": "NDCs",
    "bill_type": "bill types",
    "revenue_code": "revenue codes",
    "place_of_service": "places of service",
    "sex": "sexes",
}


class Values:
    """The sampled cells of one column, with null for a missing one."""

    def __init__(self, cells: pl.Series) -> None:
        self.cells = cells.rename("value")
        self.counts = self.cells.drop_nulls().value_counts(name="rows")
        self.filled = int(self.counts["rows"].sum())
        self.distinct = self.counts.height
        self._shares: dict[str, float] = {}

    @property
    def filled_share(self) -> float:
        return self.filled / max(len(self.cells), 1)

    def share(self, pattern: str) -> float:
        if pattern not in self._shares:
            fits = self.counts["value"].str.contains(f"(?i)^(?:{pattern})$")
            self._shares[pattern] = self._share_of(fits)
        return self._shares[pattern]

    def may_be(self, shape: str) -> bool:
        if not self.filled:
            return True
        if shape == "date":
            return self._may_be_dates
        if shape == "coded":
            return self.distinct <= MOST_CODES
        if shape == "claim_type":
            return self.share_spelled("claim_type") >= 0.5
        if shape == "month" and self.is_date:
            return True
        if shape == "id" and (self.is_amount or self.share(r"\d+[-/]\d\d?[-/]\d+") > _MOST_ROWS):
            return not (self.is_amount or self.is_date)
        return self.share(_PATTERNS[shape]) >= _MOST_ROWS

    @cached_property
    def sign(self) -> str | None:
        """The one kind of code that the values alone show."""
        if self.distinct < 2 or self.is_amount:
            return None
        if self.share_spelled("claim_status") > 0.95 and self.share("PAID|DENIED") > 0.5:
            return "claim_status"
        if self.share_spelled("claim_type") > 0.95 and self.share(r"[A-Z ]{8,}") > 0.5:
            return "claim_type"
        found = [
            kind
            for kind, (shape, common, least) in _SIGNS.items()
            if self.share(shape) >= 0.95 and self.share(common) >= least
        ]
        # Ids that start with a letter, such as M1234, all start with the same one or two.
        if found in (["diagnosis"], ["ndc"]):
            width = 1 if found == ["diagnosis"] else 2
            if self.counts["value"].str.head(width).n_unique() < 3:
                return None
        return found[0] if len(found) == 1 else None

    @cached_property
    def is_amount(self) -> bool:
        return self.share(_PATTERNS["money"]) >= 0.95 and self.share(r"\D*[\d,]+\.\d\d\)?") >= 0.2

    @property
    def is_zero(self) -> bool:
        return self.share(r"[^1-9]*") == 1

    @property
    def total(self) -> float:
        """Of the digits alone, which is enough to compare amounts that are written alike."""
        numbers = self.cells.str.replace_all(r"[^\d.]", "").cast(pl.Float64, strict=False)
        return float(numbers.sum())

    @cached_property
    def is_date(self) -> bool:
        return bool(self.filled) and self._share_of(self._distinct_days.is_not_null()) >= _MOST_ROWS

    @cached_property
    def days(self) -> pl.Series:
        """Each cell as a date."""
        return self.cells.replace_strict(self.counts["value"], self._distinct_days, default=None)

    def description(self, is_nameless: bool) -> str | None:
        if not self.filled:
            return "empty"
        if is_nameless and self.sign in _DESCRIPTIONS:
            return f"holds {_DESCRIPTIONS[self.sign]}"
        if self.is_amount or self.is_date:
            return "holds amounts" if self.is_amount else "holds dates"
        if self.share(r"[12]\d{9}") >= 0.95:
            return "may hold NPIs"
        return None

    @cached_property
    def _distinct_days(self) -> pl.Series:
        values = without_time(self.counts["value"])
        # Taking dates apart is slow, and most columns plainly hold none.
        if not self.share(_LIKE_A_DATE):
            return pl.Series(dtype=pl.Date).clear(len(values))
        parts = take_apart(values.to_frame()).with_columns(
            dmy=read_as("dmy"),
            mdy=pl.when(IS_ORDERED).then(read_as("mdy")).otherwise(read_as("dmy")),
        )
        order = min(("mdy", "dmy"), key=lambda own: parts[own].null_count())
        day = pl.col(order)
        return parts.select(pl.when(day.dt.year() >= 1800).then(day)).to_series()

    @cached_property
    def _may_be_dates(self) -> bool:
        # Counts of days, as Excel and SAS keep them, and zeros for none.
        is_count = self.counts["value"].str.contains(r"^-?([2-9]\d{3}|[1-9]\d{4})([.,]\d+)?$")
        is_blank = self.counts["value"].str.contains(r"^(0+|9+|0001\D.*|1000\D.*|12\D31\D99)$")
        is_day = self._distinct_days.is_not_null() | is_count
        return self._share_of(is_day | is_blank) >= _MOST_ROWS and not self.is_zero

    def share_spelled(self, column: str) -> float:
        known = list(known_spellings()[column])
        return self._share_of(self.counts["value"].str.to_lowercase().is_in(known))

    def _share_of(self, fits: pl.Series) -> float:
        return int(self.counts["rows"].filter(fits).sum()) / max(self.filled, 1)


def determines(one: Values, other: Values) -> bool:
    """Whether rows with the same value of one nearly always have the same value of the other."""
    pairs = pl.DataFrame({"one": one.cells, "other": other.cells}).drop_nulls().unique()
    return pairs.height <= 1.02 * pairs["one"].n_unique()
