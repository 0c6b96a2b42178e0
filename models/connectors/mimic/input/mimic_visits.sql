{{ connector('mimic') }}

with first_services as (
    select
        hadm_id,
        arg_min(curr_service, (prev_service is not null, transfertime, curr_service)) as service
    from {{ raw_table('mimic', 'services') }}
    where defect is null
    group by hadm_id
)

select
    admissions.hadm_id as visit_id,
    admissions.subject_id as patient_id,
    admissions.admittime as start_date,
    admissions.dischtime as end_date,
    'inpatient' as setting,
    first_services.service as specialty,
    admissions.admit_provider_id as provider_id,
    coalesce(
        {{ look_up('mimic_admission', 'admissions.admission_type') }}, admissions.admission_type
    ) as admission_type,
    case
        when admissions.hospital_expire_flag = '1' then 'died'
        when admissions.discharge_location is not null
            then coalesce(
                {{ look_up('mimic_discharge', 'admissions.discharge_location') }}, 'other'
            )
    end as discharge_status,
    admissions.source_file,
    admissions.source_line,
    admissions.defect
from {{ raw_table('mimic', 'admissions') }} as admissions
left join first_services on admissions.hadm_id = first_services.hadm_id

-- An emergency visit that led to an admission is part of that stay.
union all
select
    'ed:' || transfer_id, subject_id, intime, outtime, 'emergency', null, null, null, null,
    source_file, source_line, defect
from {{ raw_table('mimic', 'transfers') }}
where (eventtype = 'ED' and hadm_id is null) or defect = 'wrong number of fields'
