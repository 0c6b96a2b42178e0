{{ connector('synthea') }}
{{ config(materialized='view') }}

select
    encounter as visit_id,
    patient as patient_id,
    date,
    description as name,
    -- The column mixes words and numbers, so the reader leaves 1.0E-4 as it is.
    coalesce(cast(try_cast(value as decimal(38, 12)) as varchar), value) as value,
    units as unit,
    source_file,
    source_line,
    defect
from {{ raw_table('synthea', 'observations') }}
where not {{ synthea_is_not_measured() }} or defect is not null
