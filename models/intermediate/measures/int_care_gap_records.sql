{{ config(materialized='ephemeral') }}

with lists as (
    select * from {{ ref('input_care_gaps') }}
),

diagnoses as (
    select * from {{ ref('int_diagnoses') }}
),

diagnosis_codes as (
    select * from {{ ref('int_diagnosis_codes') }}
),

procedures as (
    select * from {{ ref('int_procedures') }}
),

charges as (
    {{ kept(ref('stg_charges')) }}
),

measurements as (
    {{ kept(ref('stg_measurements')) }}
),

procedure_codes as (
    select distinct system, code from procedures
),

{% for kind, roles in {'diagnosis': 'diagnoses', 'procedure': 'procedures'}.items() %}
    listed_{{ roles }} as (
        select distinct
            lists.measure,
            lists.role,
            codes.system,
            codes.code
        from {{ kind }}_codes as codes
        inner join lists on {{ is_listed('codes', 'lists') }}
        where lists.role in ('{{ roles }}', 'without_{{ roles }}')
    ),
{% endfor %}

names as (
    select distinct name from measurements
),

listed_names as (
    select distinct
        lists.measure,
        lists.role,
        names.name
    from names
    inner join lists on contains({{ as_words('names.name') }}, {{ as_words('lists.code') }})
    where lists.role = 'measurements'
)

{% for events in ['diagnoses', 'procedures'] %}
    select
        listed.measure,
        listed.role,
        events.patient_id,
        events.known_date
    from {{ events }} as events
    inner join listed_{{ events }} as listed
        on events.system = listed.system and events.code = listed.code
    union all
{% endfor %}
select
    lists.measure,
    lists.role,
    charges.patient_id,
    charges.booked_date as known_date
from charges
inner join lists on {{ is_billed('charges', 'lists') }}
where lists.role in ('procedures', 'without_procedures')
union all
select
    listed_names.measure,
    listed_names.role,
    measurements.patient_id,
    measurements.booked_date as known_date
from measurements
inner join listed_names on measurements.name = listed_names.name
