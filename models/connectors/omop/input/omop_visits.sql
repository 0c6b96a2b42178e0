{{ connector('omop') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

concepts as (
    select * from {{ ref('omop_concepts') }}
),

kinds as (
    select * from {{ ref('omop_visit_kinds') }}
),

visits as (
    select * from {{ raw_table('omop', 'visit_occurrence') }}
),

providers as (
    select * from {{ raw_table('omop', 'provider') }}
),

specialties as (
    select
        providers.provider_id,
        min(coalesce(concepts.concept_name, providers.specialty_source_value)) as specialty
    from providers
    left join concepts on providers.specialty_concept_id = concepts.concept_id
    where providers.defect is null
    group by providers.provider_id
)

select
    visits.visit_occurrence_id as visit_id,
    visits.person_id as patient_id,
    visits.visit_start_date as start_date,
    visits.visit_end_date as end_date,
    coalesce(kinds.setting, 'other') as setting,
    kinds.service_category,
    specialties.specialty,
    visits.provider_id,
    visits.care_site_id as facility_id,
    -- The model has no admission type, but a stay that began in the emergency room was unplanned.
    case
        when visits.visit_concept_id = '262' or origins.setting = 'emergency' then 'unplanned'
    end as admission_type,
    case
        -- "Still patient": the end date is only the day of the extract.
        when visits.visit_type_concept_id = '32220' then 'still_in'
        -- The specification writes 0 for home, but so does a loader for a place it could not map.
        when visits.discharged_to_concept_id = '0'
            then
                case
                    when {{ matches(
                        "lower(coalesce(visits.discharged_to_source_value, 'home'))",
                        '0|0?[16]|ho|(.* to )?(home|routine|self).*'
                    ) }} then 'home'
                end
        when visits.discharged_to_concept_id is not null
            then coalesce(
                {{ look_up('omop_discharge', 'visits.discharged_to_concept_id', 'codes') }},
                case destinations.service_category
                    when 'acute' then 'transfer'
                    when 'home health' then 'home'
                    else 'other'
                end
            )
    end as discharge_status,
    visits.source_file,
    visits.source_line,
    visits.defect
from visits
left join specialties on visits.provider_id = specialties.provider_id
left join kinds on visits.visit_concept_id = kinds.concept_id
left join kinds as origins on visits.admitted_from_concept_id = origins.concept_id
left join kinds as destinations on visits.discharged_to_concept_id = destinations.concept_id
