{{ connector('omop') }}

with providers as (
    select
        providers.provider_id,
        min(coalesce(concepts.concept_name, providers.specialty_source_value)) as specialty
    from {{ raw_table('omop', 'provider') }} as providers
    left join {{ ref('omop_concepts') }} as concepts
        on providers.specialty_concept_id = concepts.concept_id
    where providers.defect is null
    group by providers.provider_id
)

select
    visits.visit_occurrence_id as visit_id,
    visits.person_id as patient_id,
    visits.visit_start_date as start_date,
    visits.visit_end_date as end_date,
    coalesce({{ look_up('omop_visit', 'visits.visit_concept_id') }}, 'other') as setting,
    providers.specialty,
    visits.provider_id,
    visits.care_site_id as facility_id,
    -- The model has no admission type, but a stay that began in the emergency room was unplanned.
    case
        when
            visits.visit_concept_id = '262'
            or {{ look_up('omop_visit', 'visits.admitted_from_concept_id') }} = 'emergency'
            then 'unplanned'
    end as admission_type,
    case
        when visits.discharged_to_concept_id <> '0'
            then coalesce(
                {{ look_up('omop_discharge', 'visits.discharged_to_concept_id') }}, 'other'
            )
    end as discharge_status,
    visits.source_file,
    visits.source_line,
    visits.defect
from {{ raw_table('omop', 'visit_occurrence') }} as visits
left join providers on visits.provider_id = providers.provider_id
