import pytest

from support import Database, build, write_input


class Connected(Database):
    """A working copy built as far as the encounters."""

    def kept(self, table, columns, where="true"):
        return self.rows(
            f"select {columns} from staging.stg_{table} where status = 'kept' and {where} "
            "order by all"
        )

    def rejected(self, table):
        return self.rows(
            f"select distinct source_file, source_line, reason from staging.stg_{table} "
            "where status = 'rejected' order by all"
        )

    def encounters(self, patient):
        """Id, setting and cost."""
        return self.rows(
            """
            select encounters.visit_id, encounters.setting, sum(charges.amount)::double
            from intermediate.int_encounters as encounters
            left join intermediate.int_charges as charges
                on encounters.visit_id = charges.encounter_id
            where encounters.patient_id = ? group by all order by all
            """,
            patient,
        )

    def notices(self, layout):
        query = f"select topic, source_table, row_count from input.{layout}_notices"
        return self.rows(f"{query} where row_count > 0 order by all")


@pytest.fixture(scope="module")
def connect(tmp_path_factory):
    def run(layout, tables, models="+int_encounters +int_charges", texts=None):
        folder = tmp_path_factory.mktemp(layout)
        files = write_input(folder / "in", **tables)
        for name, text in (texts or {}).items():
            (files / name).write_text(text, encoding="utf-8")
        select = f"{models} +models/staging +{layout}_notices +claim_notices"
        return Connected(build(files, folder / "out", select, layout).path)

    return run
