{% set counts = ['admissions', 'emergency_visits'] %}
{% set settings = ['inpatient', 'emergency', 'outpatient', 'other'] %}

with member_months as (
    select * from {{ ref('member_months') }}
),

cover as (
    select * from {{ ref('int_cover_spans') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

days as (
    select * from {{ ref('dim_date') }}
    where is_in_data
),

stays as (
    select
        *,
        {{ add_days('end_date', 30) }} as window_end
    from {{ ref('int_index_stays') }}
),

-- Whether a discharge counts never depends on a readmission being seen, which would raise the rate.
followed as (
    select stays.*
    from stays
    inner join days on stays.window_end = days.date
    inner join patients on stays.patient_id = patients.patient_id
    inner join cover
        on
            stays.patient_id = cover.patient_id
            and stays.end_date >= cover.start_date
            and least(stays.window_end, patients.death_date) <= cover.end_date
),

discharges as (
    select
        followed.patient_id,
        days.month_start,
        count(*) as followed_discharges,
        count(*) filter (where followed.next_start <= followed.window_end) as readmissions
    from followed
    inner join days on followed.end_date = days.date
    group by followed.patient_id, days.month_start
)

select
    members.month_start,
    members.age_band,
    members.sex,
    cast(sum(members.covered_days) as bigint) as covered_days,
    {{ share('sum(members.covered_days)', 'day(last_day(members.month_start))') }} as member_months,
    {{ share(
        'sum(members.covered_days)', 'dayofyear(make_date(year(members.month_start), 12, 31))'
    ) }} as member_years,
    {% for column in counts %}
        cast(sum(members.{{ column }}) as bigint) as {{ column }},
    {% endfor %}
    {% for column in ['followed_discharges', 'readmissions'] %}
        cast(coalesce(sum(discharges.{{ column }}), 0) as bigint) as {{ column }},
    {% endfor %}
    cast(sum(members.uncovered_admissions) as bigint) as uncovered_admissions,
    {{ money('sum(members.total_cost - members.uncovered_cost)') }} as total_cost,
    {% for part in settings + ['uncovered'] %}
        {{ money('sum(members.' ~ part ~ '_cost)') }} as {{ part }}_cost,
    {% endfor %}
    {{ money('sum(members.prescription_cost - members.uncovered_prescription_cost)') }}
        as prescription_cost
from member_months as members
left join discharges
    on members.patient_id = discharges.patient_id and members.month_start = discharges.month_start
where members.month_start in (select days.month_start from days)
group by members.month_start, members.age_band, members.sex
