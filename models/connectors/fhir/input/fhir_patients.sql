{{ connector('fhir') }}

with patients as (
    {{ fhir_resources(raw_table('fhir', 'Patient'), 'Patient', none, ref('fhir_codes')) }}
),

merged as (
    select substr(reference, 9) as patient_id from {{ ref('fhir_references') }}
    where reference like 'Patient/%' and reference <> 'Patient/' || id
),

care as not materialized (
    select patient_id, coalesce(end_date, start_date) as date, source_file, source_line, defect
    from {{ ref('fhir_visits') }}
    {% for table in ['diagnoses', 'surgeries', 'prescriptions', 'measurements'] %}
        union all
        select patient_id, date, source_file, source_line, defect from {{ ref('fhir_' ~ table) }}
    {% endfor %}
    union all
    select patient_id, null, source_file, source_line, defect from {{ ref('fhir_coverage') }}
),

seen as (
    select
        patient_id,
        max({{ as_date('date') }}) as last_day,
        min((source_file, source_line)) as first_line
    from care
    where defect is null and patient_id <> '?'
    group by patient_id
)

select
    patients.patient_id,
    {{ fhir_day('patients.birthDate') }} as birth_date,
    nullif(lower(patients.gender), 'unknown') as sex,
    -- Otherwise the dead would be scored, and listed for a call.
    patients.deceasedDateTime is null and patients.deceasedBoolean = 'true' as lacks_death_date,
    case
        when lacks_death_date then coalesce(cast(seen.last_day as varchar), birth_date)
        else {{ fhir_day('patients.deceasedDateTime', last=true) }}
    end as death_date,
    false as is_implied,
    patients.source_file,
    patients.source_line,
    case
        when patients.defect is not null then patients.defect
        when
            patients.patient_id in (select merged.patient_id from merged)
            then 'not final: replaced'
        when patients.birthDate is null then 'birthDate is missing'
    end as defect
from patients
left join seen on patients.patient_id = seen.patient_id

-- An export of claims alone still says whose they are, though not how old they are.
union all by name
select
    patient_id,
    true as is_implied,
    first_line[1] as source_file,
    first_line[2] as source_line
from seen
where not exists (select 1 from patients)
