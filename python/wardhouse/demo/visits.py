"""Turns encounters into visits as they are recorded: with ids, places, and transfers in two."""

import polars as pl
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import as_date, patient_id, visit_id
from wardhouse.demo.draws import day_between, happens

TRANSFER_SHARE = 0.05
# This share of the stays for the most intensive diseases goes to one centre, wherever they began.
REFERRAL_CENTRE = "H8"
REFERRED_SHARE = 0.4
REFERRED_INTENSITY = 1.5
CLINICIANS_PER_SPECIALTY = 3
UNDATED_SHARE = 0.1
GENERALISTS = ["general practice", "internal medicine"]

IS_INPATIENT = pl.col("setting") == "inpatient"


def record_visits(rng: Generator, cohort: Cohort, encounters: pl.DataFrame) -> pl.DataFrame:
    """One row a visit, in order of date. `visit` is the row's number."""
    hospitals = catalogue("hospitals")
    placed = encounters.with_columns(
        pl.col("complicated", "operated", "died").fill_null(False),
        hospital=rng.choice(len(hospitals), len(encounters), p=hospitals["share"].to_numpy()),
        transferred_in=False,
        transferred_out=False,
    )
    # A generator of their own lets referrals be tuned without redrawing everything after them.
    stays = _refer(rng.spawn(1)[0], placed.filter(IS_INPATIENT))
    visits = pl.concat([_split_transfers(rng, stays), placed.filter(~IS_INPATIENT)]).sort(
        "start", "patient", maintain_order=True
    )
    who = visits["patient"].to_numpy()
    return visits.with_row_index("visit").with_columns(
        age=cohort.age(who, visits["start"].to_numpy()),
        practice=cohort.practice[who],
        # Hospitals code and bill a stay as a whole, without dates; so do a few practices.
        undated=IS_INPATIENT | pl.Series(rng.random(len(who)) < UNDATED_SHARE),
    )


def _refer(rng: Generator, stays: pl.DataFrame) -> pl.DataFrame:
    intensive = catalogue("admissions").filter(pl.col("intensity") >= REFERRED_INTENSITY)["code"]
    is_referred = happens(rng, REFERRED_SHARE * stays["code"].is_in(intensive.implode()).to_numpy())
    centre = catalogue("hospitals")["facility_id"].index_of(REFERRAL_CENTRE)
    return stays.with_columns(
        hospital=pl.when(pl.Series(is_referred)).then(centre).otherwise("hospital")
    )


def _split_transfers(rng: Generator, stays: pl.DataFrame) -> pl.DataFrame:
    start = stays["start"].to_numpy()
    moved_on = day_between(rng, start + 1, start + 3)
    # Both parts start in one year, so that a year has admissions or none however they are counted.
    is_split = (
        pl.Series(rng.random(len(stays)) < TRANSFER_SHARE)
        & (pl.col("moved_on") < pl.col("end"))
        & (as_date("moved_on").dt.year() == as_date("start").dt.year())
    )
    stays = stays.with_columns(moved_on=moved_on)
    split = stays.filter(is_split)
    first_part = split.with_columns(end="moved_on", died=False, transferred_out=True)
    second_part = split.with_columns(
        start="moved_on",
        hospital=(pl.col("hospital") + 1) % len(catalogue("hospitals")),
        operated=False,
        transferred_in=True,
    )
    return pl.concat([stays.filter(~is_split), first_part, second_part]).drop("moved_on")


def visits_table(rng: Generator, visits: pl.DataFrame) -> pl.DataFrame:
    specialty = (
        pl.when(pl.col("setting") == "emergency")
        .then(pl.lit("emergency medicine"))
        .when((pl.col("age") < 18) & pl.col("specialty").is_in(GENERALISTS))
        .then(pl.lit("pediatrics"))
        .otherwise("specialty")
    )
    facility = (
        pl.when(pl.col("setting").is_in(["inpatient", "emergency"]))
        .then(catalogue("hospitals")["facility_id"].gather(visits["hospital"]))
        .otherwise(pl.format("C{}", pl.col("practice") + 1))
    )
    status = (
        pl.when("died")
        .then(pl.lit("died"))
        .when("transferred_out")
        .then(pl.lit("transfer"))
        .when(IS_INPATIENT)
        .then(pl.lit("home"))
    )
    clinician = pl.Series(1 + rng.integers(CLINICIANS_PER_SPECIALTY, size=len(visits)))
    return visits.with_columns(specialty=specialty, facility=facility, clinician=clinician).select(
        visit_id(),
        patient_id(),
        start_date=as_date("start"),
        end_date=as_date("end"),
        setting="setting",
        specialty="specialty",
        provider_id=pl.format("{}-{}{}", "facility", pl.col("specialty").str.head(4), "clinician"),
        facility_id="facility",
        admission_type="admission_type",
        discharge_status=status,
    )
