{{ config(schema='intermediate') }}

with members as (
    select * from {{ ref('int_latest_news') }}
),

headings as (
    select * from {{ code_table('diagnosis_codes') }}
    where length(code) = 3
),

gaps as (
    select * from {{ ref('int_care_gaps') }}
    where is_open and not is_done_since and fault is null
),

adherence as (
    select * from {{ ref('adherence') }}
),

open_gaps as (
    select
        patient_id,
        string_agg(
            description || coalesce(' (last ' || last_done_date || ')', ' (none seen)'),
            '; ' order by measure
        ) as care_gaps
    from gaps
    group by patient_id
),

-- Early in a year nobody has 91 days of treatment, so last year's result stands until they do.
latest as (
    select adherence.*
    from adherence
    inner join members on adherence.patient_id = members.patient_id
    where
        adherence.end_date > {{ shift_period_end('members.as_of', -12) }}
        and coalesce(adherence.exclusion, 'none') not in ('one fill', 'under 91 days')
    qualify row_number() over (
        partition by adherence.patient_id, adherence.drug_class order by adherence.year desc
    ) = 1
),

poor as (
    select
        patient_id,
        string_agg(
            format(
                '{} ({}% of days in {})',
                replace(replace(drug_class, '_', ' '), 'ras ', 'RAS '),
                100 * days_covered // days_in_period,
                year
            ),
            '; ' order by pdc, drug_class
        ) as poor_adherence
    from latest
    where not is_adherent
    group by patient_id
)

select
    members.patient_id,
    members.as_of,
    members.is_gone,
    members.last_visit_date,
    members.later_stays,
    members.last_stay_date,
    members.is_in_hospital,
    open_gaps.care_gaps,
    poor.poor_adherence,
    coalesce(
        headings.description || ' (' || headings.code || ')',
        members.last_stay_system || ' code ' || members.last_stay_code
    ) as last_stay_for
from members
left join headings
    on
        members.last_stay_system = headings.system
        and substr(members.last_stay_code, 1, 3) = headings.code
left join open_gaps on members.patient_id = open_gaps.patient_id
left join poor on members.patient_id = poor.patient_id
