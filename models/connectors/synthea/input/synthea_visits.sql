{{ connector('synthea') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

providers as (
    select
        id,
        min(speciality) as specialty
    from {{ raw_table('synthea', 'providers') }}
    where defect is null
    group by id
),

encounters as (
    select
        *,
        {{ look_up('synthea_class', 'lower(encounterclass)', 'codes') }} as service_category
    from {{ raw_table('synthea', 'encounters') }}
)

select
    encounters.id as visit_id,
    encounters.patient as patient_id,
    encounters.start as start_date,
    encounters.stop as end_date,
    encounters.service_category,
    coalesce(
        {{ look_up('category_setting', 'encounters.service_category', 'codes') }},
        encounters.encounterclass
    ) as setting,
    providers.specialty,
    encounters.provider as provider_id,
    encounters.organization as facility_id,
    encounters.source_file,
    encounters.source_line,
    encounters.defect
from encounters
left join providers on encounters.provider = providers.id
