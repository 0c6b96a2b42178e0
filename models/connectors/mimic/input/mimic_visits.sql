{{ connector('mimic') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

transfers as (
    select * from {{ ref('mimic_transfers') }}
),

first_services as (
    select
        hadm_id,
        arg_min(curr_service, (prev_service is not null, transfertime, curr_service)) as service
    from {{ raw_table('mimic', 'services') }}
    where defect is null
    group by hadm_id
),

admissions as (
    select
        *,
        {{ look_up('mimic_category', 'admission_type', 'codes') }} as listed_category
    from {{ raw_table('mimic', 'admissions') }}
)

select
    admissions.hadm_id as visit_id,
    admissions.subject_id as patient_id,
    admissions.admittime as start_date,
    admissions.dischtime as end_date,
    case when admissions.listed_category = 'observation' then 'outpatient' else 'inpatient' end
        as setting,
    coalesce(
        admissions.listed_category,
        case when first_services.service = 'PSYCH' then 'psychiatric' else 'acute' end
    ) as service_category,
    first_services.service as specialty,
    admissions.admit_provider_id as provider_id,
    coalesce(
        {{ look_up('mimic_admission', 'admissions.admission_type', 'codes') }},
        admissions.admission_type
    ) as admission_type,
    case
        when admissions.hospital_expire_flag = '1' then 'died'
        when admissions.discharge_location is not null
            then coalesce(
                {{ look_up('mimic_discharge', 'admissions.discharge_location', 'codes') }}, 'other'
            )
    end as discharge_status,
    admissions.source_file,
    admissions.source_line,
    admissions.defect
from admissions
left join first_services on admissions.hadm_id = first_services.hadm_id

union all
select
    'ed:' || transfer_id, subject_id, intime, outtime, 'emergency', 'emergency', null, null, null,
    null, source_file, source_line, defect
from transfers
where is_emergency_visit or defect = 'wrong number of fields'
