"""Read one file of one table."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from wardhouse.reading.attribute_kinds import attribute_kind
from wardhouse.reading.cells import read_fields, refuse_rounded_ids, typed_key
from wardhouse.reading.combining import combined
from wardhouse.reading.eras import KnownDates
from wardhouse.reading.findings import Note
from wardhouse.reading.formats import Formats, FormatSurvey
from wardhouse.reading.forms import open_grid
from wardhouse.reading.grid import LINE, RAGGED
from wardhouse.reading.header import Field, header_score, known_names, locate_fields, unused_headers
from wardhouse.reading.names import name_key
from wardhouse.reading.plan import TablePlan
from wardhouse.reading.rows import DataRows
from wardhouse.reading.source import Source
from wardhouse.reading.store import ATTRIBUTES, RawSchema
from wardhouse.settings.reading import Joined


@dataclass(frozen=True)
class Loaded:
    label: str
    row_count: int
    width: int
    attributes: set[str]
    # Column, then currency: the first line that has it.
    currencies: dict[str, dict[str, int]]
    notes: list[Note]
    dates: KnownDates
    # The keys of its headers.
    headers: tuple[str, ...] = ()


class TableFile:
    def __init__(self, source: Source, plan: TablePlan, folder: KnownDates | None = None) -> None:
        self._folder, plan = folder, plan.for_file(source)
        self._label, self._plan = source.label, plan
        self._grid = open_grid(source, plan.encoding, header_score(plan), plan.table.unquoted_tabs)
        self._fields = locate_fields(source.label, self._grid.header, plan)
        self._stored = [field for field in self._fields if field.column.kind != "private"]
        self._rows = DataRows(source.label, self._grid, self._fields, known_names(plan))
        self._numeric_ids: set[str] = set()

    def load(self, raw: RawSchema, is_repeat: bool) -> Loaded:
        with raw.transaction() as schema:
            survey, used, row_count = self._write(schema, is_repeat, None)
            survey.refuse_doubts(self._label)
            # The first batch nearly always settles the formats, so one pass is enough.
            if used and (final := survey.settle()) != used:
                schema.start_over()
                self._write(schema, is_repeat, final)
        return Loaded(
            self._label,
            row_count,
            len(self._grid.header),
            {field.column.name for field in self._fields if field.is_attribute},
            {number.field.column.name: number.currencies.first_line for number in survey.numbers},
            list(self._notes(survey)),
            survey.known_dates(),
            tuple(map(name_key, self._grid.header)),
        )

    def private_batches(self) -> Iterator[pl.DataFrame]:
        private = [field for field in self._fields if field.column.kind == "private"]
        for batch in self._rows if private else ():
            yield read_fields(batch, private, self._plan).select(
                *self._origin(), *self._columns(private)
            )

    def _write(
        self, schema: RawSchema, is_repeat: bool, formats: Formats | None
    ) -> tuple[FormatSurvey, Formats | None, int]:
        survey = FormatSurvey(self._stored, self._plan, self._grid.delimiter, self._folder)
        columns = self._columns(self._stored)
        constants = [
            pl.lit(self._plan.constants[column.name]).alias(column.name)
            for column in self._plan.table.stored_columns
            if column.name in self._plan.constants
        ]
        defect = (
            pl.lit("repeated file")
            if is_repeat
            else pl.when(RAGGED).then(pl.lit("wrong number of fields"))
        )
        row_count = 0
        for cells in self._rows:
            batch = read_fields(cells, self._stored, self._plan)
            refuse_rounded_ids(self._label, batch, self._stored)
            self._numeric_ids.update(
                field.header
                for field in self._stored
                if field.column.kind == "id" and batch[typed_key(field)].any()
            )
            survey.observe(batch)
            formats = formats or survey.settle()
            batch = survey.rewrite(batch, formats)
            rows = batch.select(*columns, *constants, *self._origin(), defect=defect)
            schema.append(self._plan.table.name, rows)
            for field in self._stored:
                if field.is_attribute:
                    schema.append(ATTRIBUTES, self._long_form(batch, field))
            row_count += batch.height
        return survey, formats, row_count

    def _columns(self, fields: list[Field]) -> list[pl.Expr]:
        return [
            combined(column, keys, isinstance(self._plan.mappings.get(column.name), Joined)).alias(
                column.name
            )
            for column in self._plan.table.columns
            if (keys := {f.part: f.key for f in fields if f.column is column})
        ]

    def _origin(self) -> list[pl.Expr]:
        return [pl.lit(self._label).alias("source_file"), pl.col(LINE)]

    def _long_form(self, batch: pl.DataFrame, attribute: Field) -> pl.DataFrame:
        return batch.select(
            *self._origin(),
            source_table=pl.lit(self._plan.table.name),
            name=pl.lit(attribute.column.name),
            value=attribute.key,
            kind=pl.lit(attribute_kind(attribute.column.name, self._plan), pl.String),
        ).drop_nulls("value")

    def _notes(self, survey: FormatSurvey) -> Iterator[Note]:
        def note(topic: str, detail: str, row_count: int | None = None) -> Note:
            return Note(self._plan.table.name, self._label, topic, detail, row_count)

        for header in unused_headers(self._grid.header, self._fields):
            yield note("unused_column", header)
        skipped = {
            "above the header": self._grid.title_rows,
            "units": self._rows.units_rows,
            "footer": self._rows.footer_rows,
        }
        yield from (note("skipped_rows", place, rows) for place, rows in skipped.items() if rows)
        yield from (note("format", description) for description in survey.descriptions())
        for header in sorted(self._numeric_ids):
            yield note("format", f"{header}: stored as numbers, so zeros at either end may be lost")
