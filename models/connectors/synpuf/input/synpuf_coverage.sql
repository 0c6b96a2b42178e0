{{ connector('synpuf') }}

with years as (
    select * from {{ ref('synpuf_years') }}
),

-- The file says how many months of Part A, not which. Someone who was covered the year before, or
-- who dies, is taken to leave, and anyone else to join. Next year's file would tell the future.
placed as (
    select
        *,
        case
            when
                bene_death_dt is not null
                or exists (
                    select 1 from years as earlier
                    where
                        earlier.patient_id = years.patient_id
                        and earlier.year = years.year - 1
                        and earlier.months > 0
                )
                then 0
            else 12 - months
        end as months_before
    from years
    where months is distinct from 0 or defect is not null
)

select
    patient_id,
    {{ add_months('make_date(year, 1, 1)', 'months_before') }} as start_date,
    {{ shift_period_end('make_date(year - 1, 12, 31)', 'months_before + months') }} as end_date,
    source_file,
    source_line,
    coalesce(
        defect,
        case when months is null or months > 12 then 'the months of cover are not 0 to 12' end
    ) as defect
from placed
