{{ config(materialized='ephemeral') }}

with readmissions as (
    select * from {{ ref('readmissions') }}
),

avoidable as (
    select * from {{ ref('avoidable_admissions') }}
),

stays as (
    select * from {{ ref('int_coded_stays') }}
),

adherence as (
    select * from {{ ref('adherence') }}
),

gaps as (
    select * from {{ ref('int_care_gaps') }}
),

gap_lists as (
    select * from {{ ref('input_care_gaps') }}
),

period as (
    select * from {{ ref('int_period') }}
),

by_year as (
    select
        'readmissions' as measure,
        year(readmissions.end_date) as year,
        count(readmissions.is_readmitted) > 0 as is_computed,
        case
            when
                count(readmissions.is_readmitted) = 0
                and not exists (
                    select 1 from stays as each_stay
                    group by each_stay.patient_id
                    having count(*) > 1
                )
                then 'no patient has two stays, so their ids seem not to link them'
            when count(readmissions.is_readmitted) = 0
                then
                    'over a tenth of returns have neither an admission type nor the US codes of '
                    || 'diagnoses and procedures that tell a planned one'
            when not bool_or(stays.would_show_procedures)
                then 'the codes cannot tell every planned stay, so admission types are used'
        end as reason
    from readmissions
    inner join stays on readmissions.visit_id = stays.visit_id
    where readmissions.is_index
    group by year(readmissions.end_date)
    union all
    select
        'pqi' as measure,
        year(avoidable.start_date) as year,
        count(avoidable.is_avoidable) > 0 as is_computed,
        case
            when count(avoidable.is_avoidable) = 0
                then 'over a tenth of stays have no main diagnosis in full ICD-9-CM or ICD-10-CM'
        end as reason
    from avoidable
    inner join period on avoidable.start_date >= period.data_start
    group by year(avoidable.start_date)
    union all
    select
        'adherence' as measure,
        year,
        count(pdc) > 0 as is_computed,
        case
            {% for exclusion, cause in {
                'unknown drug': 'an NDC that is not in the directory; give names, or a newer one',
                'no days supply': 'no days_supply',
            }.items() %}
                {% set patients = "count(case when exclusion = '" ~ exclusion ~ "' then 1 end)" %}
                when 10 * {{ patients }} > count(*)
                    then
                        cast(round(100.0 * {{ patients }} / count(*)) as integer)
                        || '% of those treated have a fill with {{ cause }}'
            {% endfor %}
            when count(pdc) = 0 then 'nobody meets its rules; see marts.adherence.exclusion'
        end as reason
    from adherence
    group by year
),

never_computed as (
    select
        measure,
        reason
    from (
        values
        ('readmissions', 'there is no index stay'),
        ('pqi', 'there is no stay'),
        ('adherence', 'no fill names a statin, a RAS antagonist or a diabetes drug')
    ) as reasons (measure, reason)
    where not exists (
        select 1 from by_year
        where by_year.measure = reasons.measure
    )
),

gap_faults as (
    select
        measure,
        max(fault) as fault,
        avg(cast(is_open as integer)) as open_share
    from gaps
    group by measure
)

select measure, cast(year as integer) as year, is_computed, reason from by_year
union all
select measure, null as year, false as is_computed, reason from never_computed
union all
select distinct
    'care_gap:' || gap_lists.measure as measure,
    cast(null as integer) as year,
    gap_faults.measure is not null and gap_faults.fault is null as is_computed,
    case
        when gap_faults.measure is null then 'nobody is eligible'
        when gap_faults.fault is not null then gap_faults.fault
        when gap_faults.open_share > 0.5
            then 'most of those eligible have the gap, so check that the input holds all such care'
    end as reason
from gap_lists
left join gap_faults on gap_lists.measure = gap_faults.measure
