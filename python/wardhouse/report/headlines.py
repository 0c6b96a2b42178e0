"""Who is covered and what they cost: the two figures that the summary and the report open with."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from wardhouse.display.counts import SMALLEST_COUNT
from wardhouse.display.formats import cents, money, month
from wardhouse.display.published import Published
from wardhouse.rows import Row

SHIFTED = "Dates are shifted, so months and years are not real."


@dataclass(frozen=True)
class Cover:
    patients: int
    # At as_of. Null where that means nothing, since cover is inferred or dates are shifted.
    covered: int | None
    year_before: int | None
    has_shifted_dates: bool

    @classmethod
    def of(cls, db: Published) -> Self:
        patients = db.row("select count(*) as patients from marts.patients")["patients"]
        is_shifted = db.has("quality.notices") and bool(
            db.row("from quality.notices where topic = 'shifted_dates'")
        )
        if is_shifted or db.period["is_cover_inferred"] or not db.has("marts.coverage"):
            return cls(patients, None, None, is_shifted)
        now, before = (
            db.row(f"""
                select count(distinct patient_id) as people
                from marts.coverage, quality.data_period
                where {day} between greatest(start_date, data_start) and end_date
            """)["people"]
            for day in ("as_of", "as_of - interval 1 year")
        )
        return cls(patients, now, before or None, is_shifted)


@dataclass(frozen=True)
class Cost:
    """Charges and prescriptions for each member and month, over the last 12 complete months."""

    per_member_month: float
    first_month: date
    last_month: date
    # Against the same months a year earlier, where the data has them all.
    trend: float | None

    @classmethod
    def of(cls, db: Published) -> Self | None:
        months = [row for row in monthly_costs(db) if row["is_in_period"]]
        latest = [row for row in months if row["age"] < 12]
        earlier = [row for row in months if row["age"] - 12 in {m["age"] for m in latest}]
        if (now := _rate(latest)) is None:
            return None
        before = _rate(earlier) if len(earlier) == len(latest) else None
        trend = now / before - 1 if before and before > 0 else None
        return cls(now, latest[0]["month_start"], latest[-1]["month_start"], trend)

    def amount(self, db: Published) -> str:
        return db.money(self.per_member_month, money if self.per_member_month >= 100 else cents)

    @property
    def movement(self) -> str:
        if self.trend is None:
            return "with no earlier year to compare"
        if not round(self.trend, 3):
            return "level with the year before"
        return f"{'up' if self.trend > 0 else 'down'} {abs(self.trend):.1%} on the year before"


def period_of(db: Published, cover: Cover) -> str:
    if cover.has_shifted_dates:
        return "with shifted dates"
    return f"{month(db.period['data_start'])} to {month(db.period['as_of'])}"


def lag_sentence(db: Published) -> str:
    lag = db.row("from quality.claims_lag") if db.has("quality.claims_lag") else {}
    if not lag.get("incomplete_months") or lag["as_of"] > lag["complete_to"]:
        return ""
    months = dict.fromkeys(map(month, (lag["complete_to"] + timedelta(1), lag["data_end"])))
    verb = "is" if len(months) == 1 else "are"
    return f"{' to '.join(months)} {verb} left out, since the claims are not all in yet."


def monthly_costs(db: Published) -> list[Row]:
    """`cost` adds prescriptions to charges, and is null where the input has neither."""
    if not db.has("bi.monthly_costs"):
        return []
    return db.rows("""
        with months as (
            select months.*, month_start <= as_of as is_in_period,
                date_diff('month', month_start, as_of) as age,
                prescription_per_member_month * member_months as prescription_cost
            from bi.monthly_costs as months, quality.data_period
        )
        select *,
            coalesce(total_cost + prescription_cost, total_cost, prescription_cost)::double as cost
        from months
        order by month_start
    """)


def _rate(months: list[Row]) -> float | None:
    priced = [row for row in months if row["cost"] is not None]
    if max((row["member_months"] or 0 for row in priced), default=0) < SMALLEST_COUNT:
        return None
    return sum(row["cost"] for row in priced) / sum(m["member_months"] or 0 for m in priced)
