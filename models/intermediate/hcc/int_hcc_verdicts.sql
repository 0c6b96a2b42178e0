{{ config(materialized='ephemeral') }}

with periods as (
    select * from {{ ref('int_hcc_periods') }}
),

members as (
    select * from {{ ref('int_hcc_members') }}
),

counts as (
    select
        year,
        count(case when fault is null then 1 end) as scored,
        count(case when fault is null and not is_segment_assumed then 1 end) as with_status,
        count(case when fault = 'demographics' then 1 end) as without_demographics,
        count(case when fault = 'cover' then 1 end) as without_cover,
        count(case when fault = 'codes' then 1 end) as without_codes
    from members
    group by year
),

judged as (
    select
        periods.*,
        coalesce(counts.scored, 0) > 0 as is_computed,
        coalesce(
            periods.fault,
            case when counts.year is null then 'nobody is covered' end,
            nullif(concat_ws(
                '; ',
                case when periods.months < 12
                    then 'scores from ' || periods.months || ' months of data run low'
                end,
                case when year(periods.period_start) < periods.year
                    then 'the year is unfinished, so diagnoses count from ' || cast(periods.period_start as string)
                end,
                case when counts.scored > 0 and counts.with_status = 0
                    then 'coverage has no dual_status, so everyone is scored as without Medicaid'
                end,
                case when counts.without_demographics > 0
                    then 'no score for ' || counts.without_demographics || ' with no age, or neither female nor male'
                end,
                case when counts.without_cover > 0
                    then 'no score for ' || counts.without_cover || ' who left with under 9 months of cover'
                end,
                case when counts.without_codes > 0
                    then 'no score for ' || counts.without_codes || ' whose diagnoses are mostly not whole ICD-10-CM codes'
                end
            ), '')
        ) as reason
    from periods
    left join counts on periods.year = counts.year
)

select 'hcc' as measure, year, is_computed, reason from judged
union all
select
    'hcc_recapture' as measure,
    year,
    is_computed and recapture_fault is null as is_computed,
    case when is_computed then recapture_fault else reason end as reason
from judged
where is_latest
