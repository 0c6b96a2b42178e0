{% set in_turn %}
partition by patient_id order by start_date, coalesce(end_date, start_date), visit_id
{% endset %}

with encounters as (
    select * from {{ ref('int_encounters') }}
),

patients as (
    select * from {{ ref('int_patients') }}
),

period as (
    select * from {{ ref('int_period') }}
),

{% set counted = {
    'diagnoses': 'system, code', 'surgeries': 'system, code', 'prescriptions': 'drug'
} %}

-- The events are stacked and reduced to one row per encounter, so no join multiplies them.
events as (
    select encounter_id, 0 as kind, amount, patient_amount
    from {{ ref('int_charges') }}
    {% for table, columns in counted.items() %}
        union all
        select encounter_id, {{ loop.index }}, null, null
        from (select distinct encounter_id, {{ columns }} from {{ ref('int_' ~ table) }}) as once
    {% endfor %}
),

totals as (
    select
        encounter_id,
        {% for table in counted %}
            count(case when kind = {{ loop.index }} then 1 end) as {{ table }},
        {% endfor %}
        {{ money('sum(amount)') }} as total_cost,
        {{ money('sum(patient_amount)') }} as patient_cost
    from events
    where encounter_id is not null
    group by encounter_id
),

sequenced as (
    select
        *,
        row_number() over ({{ in_turn }}) as visit_number,
        max(coalesce(end_date, start_date))
            over ({{ in_turn }} rows between unbounded preceding and 1 preceding) as last_seen
    from encounters
)

select
    sequenced.visit_id,
    sequenced.patient_id,
    sequenced.start_date,
    sequenced.end_date,
    sequenced.setting,
    sequenced.service_category,
    sequenced.specialty,
    sequenced.provider_id,
    sequenced.facility_id,
    sequenced.admission_type,
    sequenced.discharge_status,
    sequenced.merged_visit_count,
    {{ age_on('patients.birth_date', 'sequenced.start_date') }} as age,
    case
        when month(sequenced.start_date) in (12, 1, 2) then 'winter'
        when month(sequenced.start_date) in (3, 4, 5) then 'spring'
        when month(sequenced.start_date) in (6, 7, 8) then 'summer'
        else 'autumn'
    end as season,
    case
        when {{ days_between('sequenced.last_seen', 'sequenced.start_date') }} < 30 then 'repeat'
        else 'first'
    end as visit_type,
    cast(sequenced.visit_number as bigint) as visit_number,
    coalesce(totals.diagnoses, 0) as diagnosis_count,
    coalesce(totals.surgeries, 0) as surgery_count,
    coalesce(totals.prescriptions, 0) as drug_count,
    sequenced.length_of_stay,
    {{ money_if('period.has_charges', 'totals.total_cost') }} as total_cost,
    {{ money_if('period.has_patient_amounts', 'totals.patient_cost') }} as patient_cost
from sequenced
inner join patients on sequenced.patient_id = patients.patient_id
cross join period
left join totals on sequenced.visit_id = totals.encounter_id
