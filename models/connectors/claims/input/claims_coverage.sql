{{ connector('claims') }}

{% set uncovered = "('', '0', '00', 'N', 'NO', 'FALSE')" %}

with members as (
    select
        * exclude (year),
        {{ source_key('member_id') }} as patient_id,
        {{ as_date('month') }} as day_in_month,
        case when {{ matches('year', '(19|20)[0-9]{2}') }} then cast(year as integer) end as year,
        year is not null as has_year
    from {{ raw_table('claims', 'members') }}
),

flagged_files as (
    select distinct source_file from members
    where in_month is not null
),

-- A row gives a month, the flagged months of a year, a span or a year, the first that it has.
spans as (
    select
        *,
        case
            -- One flag, beside a month or a span, is that of the row.
            when
                coalesce(month, start_date) is not null
                and source_file in (select flagged_files.source_file from flagged_files)
                and upper(coalesce(in_month, '')) in {{ uncovered }}
                then []
            when month is not null then [{{ month_of('day_in_month') }}]
            when
                year is not null
                and source_file in (select flagged_files.source_file from flagged_files)
                then [
                    make_date(year, number, 1) for number in range(1, 13)
                    if upper(({{ listed('in_month') }})[number]) not in {{ uncovered }}
                ]
        end as months
    from members
    where coalesce(start_date, end_date, month) is not null or has_year
)

select
    patient_id,
    coalesce(cast(month_start as varchar), '?') as start_date,
    cast(last_day(month_start) as varchar) as end_date,
    payer,
    plan,
    dual_status,
    original_entitlement,
    source_file,
    source_line,
    defect
from (select *, unnest(months) as month_start from spans) as monthly

union all
select
    patient_id,
    if(start_date is null and has_year, coalesce(year || '-01-01', '?'), start_date),
    if(start_date is null and has_year, year || '-12-31', end_date),
    payer,
    plan,
    dual_status,
    original_entitlement,
    source_file,
    source_line,
    defect
from spans
where months is null
