"""Hand the user's list of drugs to SQL."""

from typing import Any

import polars as pl

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.reading.drug_list import COLUMNS, read_drug_list


@step
def drug_list(settings: Any) -> pl.DataFrame:
    config = stored_settings(settings)
    if not config.prescribing.drug_list:
        return pl.DataFrame(schema=COLUMNS)
    return read_drug_list(current_build().input_dir / config.prescribing.drug_list, config)
