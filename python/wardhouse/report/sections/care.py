"""The standard measures of care: hospital use that might be avoided, care gaps and adherence."""

from wardhouse.display.blocks import Block, Details, Heading, Text
from wardhouse.display.counts import SMALLEST_COUNT, count
from wardhouse.display.formats import Format, day, label, percent, whole
from wardhouse.display.published import Published
from wardhouse.display.tables import Column, Table, total_of
from wardhouse.report.headlines import SHIFTED, Cover
from wardhouse.report.sections.measures import caveats

MOST_YEARS = 12
AVOIDABLE = "avoidable_admissions_per_1000_adults"
DRUG_CLASSES = {"ras_antagonists": "Blood-pressure drugs (RAS antagonists)"}


def care(db: Published, cover: Cover) -> list[Block]:
    blocks: list[Block] = [
        Text(
            "These follow the published measures, but none is certified, and none is adjusted "
            "for how ill the members are."
        ),
        Heading("Use of hospitals"),
        Text(SHIFTED) if cover.has_shifted_dates else _hospital_use(db),
    ]
    if not db.has("marts.care_gaps"):
        return blocks
    return [
        *blocks,
        *caveats(db, "readmissions"),
        *caveats(db, "pqi"),
        *_avoidable(db),
        Heading("Care that is overdue"),
        _gaps(
            db,
            "At the end of their cover"
            if cover.has_shifted_dates
            else f"On {day(db.period['as_of'])}",
        ),
        *caveats(db, "care_gap"),
        Heading("Keeping to medicines"),
        _adherence(db),
        *caveats(db, "adherence"),
    ]


def _hospital_use(db: Published) -> Table:
    years = db.rows(f"from bi.admission_rates order by year desc limit {MOST_YEARS}")[::-1]
    for year in years:
        returns = year.get("unplanned_readmissions_per_1000_index_stays")
        year["returned"] = returns and returns / 1000
    tenths = "{:.1f}".format
    rates: list[tuple[str, str, str, Format, str | None]] = [
        ("Stays per 1,000", "admissions", "admissions_per_1000", whole, None),
        (
            "Emergency visits per 1,000",
            "emergency_visits",
            "emergency_visits_per_1000",
            whole,
            None,
        ),
        ("Avoidable stays per 1,000 adults", "avoidable_admissions", AVOIDABLE, tenths, None),
        (
            "Unplanned return in 30 days",
            "unplanned_readmissions",
            "returned",
            percent,
            "index_stays",
        ),
    ]
    return Table(
        "Care in cover, as yearly rates.",
        [
            Column("Year", "year"),
            *(
                column
                for heading, counted, rate, show, out_of in rates
                if any(year.get(rate) is not None for year in years)
                for column in (
                    Column("", counted, count, out_of=out_of),
                    Column(heading, rate, show, rests_on=counted),
                )
            ),
        ],
        years,
        empty="Nobody was covered in the data's period.",
    )


def _avoidable(db: Published) -> list[Block]:
    rows = db.rows("""
        select indicator, count(*) as stays
        from marts.avoidable_admissions
        where is_avoidable
        group by indicator
        order by stays desc, indicator
    """)
    table = Table(
        "Stays in all years for conditions that good care outside hospital can often keep in check "
        "(AHRQ's Prevention Quality Indicators). Rarer causes are in the total only.",
        [Column("Cause", "indicator"), Column("Stays", "stays", count)],
        [row for row in rows if row["stays"] >= SMALLEST_COUNT],
        total=total_of(rows, "stays", indicator="All"),
        empty="No cause has 11 stays.",
    )
    return [Details("What the avoidable stays were for", [table])] * bool(rows)


def _gaps(db: Published, when: str) -> Table:
    return Table(
        f"{when}, among those covered for long enough to tell. The worklist "
        "shows each listed person's gaps.",
        [
            Column("What is due", lambda row: label(row["description"] or row["measure"])),
            Column("People who need it", "people", count),
            Column("Overdue", "overdue", count, out_of="people"),
            Column("Share", "share", percent),
        ],
        db.rows("""
            select measure, description, count(*) as people, count(*) filter (is_open) as overdue,
                overdue / people as share
            from marts.care_gaps
            where is_open is not null
            group by measure, description
            order by overdue desc, measure
        """),
        overlap=True,
        empty="Nobody could be judged for a care gap.",
    )


def _adherence(db: Published) -> Table:
    rows = db.rows("""
        select drug_class, year, count(*) as people, count(*) filter (not is_adherent) as short,
            short / people as share
        from marts.adherence
        where is_adherent is not null
        group by drug_class, year
        qualify year = max(year) over ()
        order by drug_class
    """)
    return Table(
        f"Who had their medicine in hand on under 80% of days in {rows and rows[0]['year']}.",
        [
            Column(
                "Medicine",
                lambda row: DRUG_CLASSES.get(row["drug_class"], label(row["drug_class"])),
            ),
            Column("People taking it", "people", count),
            Column("Under 80%", "short", count, out_of="people"),
            Column("Share", "share", percent),
        ],
        rows,
        overlap=True,
        empty="Nobody's adherence could be measured.",
    )
