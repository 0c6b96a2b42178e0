{{ connector('fhir') }}

with encounters as (
    select * from {{ ref('fhir_encounters') }}
),

matches as (
    select * from {{ ref('fhir_visit_matches') }}
),

claim_visits as (
    select * from {{ ref('claim_visits') }}
),

-- A hospital's bills say what kind of stay it was and how it ended.
bills as (
    select
        patient_id,
        encounter_id,
        arg_min(setting, (start_date, claim_visit_id)) as setting,
        arg_min(service_category, (start_date, claim_visit_id)) as service_category,
        max(end_date) as end_date,
        min(facility_id) as facility_id,
        arg_min(admission_type, (start_date, claim_visit_id)) as admission_type,
        arg_max(discharge_status, (end_date, claim_visit_id)) as discharge_status
    from matches
    where is_same_stay
    group by patient_id, encounter_id
)

select
    encounters.visit_id,
    encounters.patient_id,
    encounters.start_date,
    greatest(encounters.end_date, bills.end_date) as end_date,
    {% for column in ['setting', 'service_category'] %}
        coalesce(
            case when encounters.service_category = 'acute' then bills.{{ column }} end,
            encounters.{{ column }}
        ) as {{ column }},
    {% endfor %}
    encounters.provider_id,
    coalesce(bills.facility_id, encounters.facility_id) as facility_id,
    coalesce(encounters.admission_type, bills.admission_type) as admission_type,
    coalesce(
        nullif(encounters.discharge_status, 'still_in'),
        case
            -- An interim bill does not reopen a stay that has ended since.
            when
                bills.discharge_status = 'still_in' and encounters.end_date >= bills.end_date
                then null
            else bills.discharge_status
        end,
        encounters.discharge_status
    ) as discharge_status,
    encounters.source_file,
    encounters.source_line,
    encounters.defect
from encounters
left join bills
    on
        encounters.defect is null
        and encounters.patient_id = bills.patient_id
        and encounters.visit_id = bills.encounter_id

union all by name
select
    claim_visits.* exclude (defect),
    coalesce(
        claim_visits.defect,
        case when matches.encounter_id is not null then 'repeated by an Encounter' end
    ) as defect
from claim_visits
left join matches
    on
        claim_visits.patient_id = matches.patient_id
        and claim_visits.visit_id = matches.claim_visit_id
