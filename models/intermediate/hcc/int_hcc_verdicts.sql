{{ config(materialized='ephemeral') }}

{% set caveats = {
    'periods.months < 12': "'scores from ' || periods.months || ' months of data run low'",
    'year(periods.period_start) < periods.year':
        "'the year is unfinished, so diagnoses count from ' || cast(period_start as string)",
    'not period.has_coverage':
        "'with no coverage table, years before a patient came or after they left score low'",
    'counts.scored > 0 and counts.with_status = 0':
        "'coverage has no dual_status, so everyone is scored as without Medicaid'",
    'counts.without_demographics > 0':
        "'no score for ' || counts.without_demographics || ' with no known age or sex'",
    'counts.without_cover > 0':
        "'no score for ' || counts.without_cover || ' who left with under 9 months of cover'",
    'counts.without_codes > 0':
        "'no score for ' || counts.without_codes || ' with too few whole ICD-10-CM codes'",
} %}

with periods as (
    select * from {{ ref('int_hcc_periods') }}
),

members as (
    select * from {{ ref('int_hcc_members') }}
),

period as (
    select * from {{ ref('int_period') }}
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
                {% for condition, words in caveats.items() %}
                    case when {{ condition }} then {{ words }} end{{ ',' if not loop.last }}
                {% endfor %}
            ), '')
        ) as reason
    from periods
    cross join period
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
