{{ connector('synpuf') }}

with named as (
    select
        *,
        -- The year just before the table's name, or else the last one in the path.
        try_cast(coalesce(
            nullif(regexp_extract(source_file, '(?i)(20[0-9]{2})_beneficiary', 1), ''),
            regexp_extract(source_file, '.*(20[0-9]{2})', 1)
        ) as integer) as year
    from {{ raw_table('synpuf', 'beneficiary') }}
)

select
    * exclude (defect),
    desynpuf_id as patient_id,
    {{ as_count('bene_hi_cvrage_tot_mons') }} as months,
    coalesce(defect, case when year is null then 'the name of the file has no year' end) as defect
from named
