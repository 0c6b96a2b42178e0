{{ connector('synthea') }}

with providers as (
    select
        id,
        min(speciality) as specialty
    from {{ raw_table('synthea', 'providers') }}
    where defect is null
    group by id
)

select
    encounters.id as visit_id,
    encounters.patient as patient_id,
    encounters.start as start_date,
    encounters.stop as end_date,
    coalesce(
        {{ look_up('synthea_class', 'lower(encounters.encounterclass)') }},
        encounters.encounterclass
    ) as setting,
    providers.specialty,
    encounters.provider as provider_id,
    encounters.organization as facility_id,
    encounters.source_file,
    encounters.source_line,
    encounters.defect
from {{ raw_table('synthea', 'encounters') }} as encounters
left join providers on encounters.provider = providers.id
