{{ connector('fhir') }}

-- The Encounter that a visit made of claims tells of, if there is one.
with encounters as (
    select
        * exclude (reasons, conditions),
        {{ as_date('start_date') }} as first_day,
        coalesce(
            {{ as_date('end_date') }}, if(is_stay, {{ presumed_end('first_day') }}, first_day)
        ) as last_day
    from {{ ref('fhir_encounters') }}
    where defect is null and first_day <= last_day
),

claims as (
    select * from {{ ref('claim_encounters') }}
    where defect is null
),

links as (
    select * from {{ ref('fhir_claims') }}
    where defect is null and encounter_id is not null
),

billed as (
    select
        claims.*,
        headers.is_facility,
        headers.is_stay as is_hospital_care,
        headers.is_facility and headers.is_stay as is_stay,
        {{ as_date('claims.start_date') }} as first_day,
        coalesce({{ as_date('claims.end_date') }}, first_day) as last_day
    from claims
    inner join {{ ref('claim_headers') }} as headers
        on
            headers.defect is null
            and claims.claim_id = headers.claim_id
            and claims.patient_id = headers.patient_id
    where claims.is_lead
),

days as (
    select
        *,
        unnest(list_distinct([
            first_day,
            case when may_be_a_day_late then first_day - 1 end,
            case when service_category in ('emergency', 'observation') then last_day end
        ])) as day
    from encounters
    where not is_stay
),

candidates as (
    select
        claims.patient_id,
        claims.visit_id as claim_visit_id,
        links.encounter_id,
        if(claims.is_lead, 1, 2) as doubt
    from claims
    inner join links on claims.claim_id = links.claim_id and claims.patient_id = links.patient_id
    inner join billed on claims.patient_id = billed.patient_id and claims.visit_id = billed.visit_id
    inner join encounters
        on links.patient_id = encounters.patient_id and links.encounter_id = encounters.visit_id
    -- A hospital's bill for a stay is not the emergency visit that led to it.
    where not billed.is_stay or encounters.is_stay or (claims.is_lead and links.bill_type is null)

    union all
    select
        billed.patient_id, billed.visit_id, days.visit_id as encounter_id,
        if(billed.setting = days.setting, 3, 6)
    from billed
    inner join days on billed.patient_id = days.patient_id and billed.first_day = days.day
    where
        not billed.is_stay
        and (
            billed.setting = days.setting
            -- A claim may lack the codes that mark an emergency.
            or (days.setting = 'emergency' and billed.service_category = 'outpatient')
        )

    union all
    select
        billed.patient_id, billed.visit_id, stays.visit_id as encounter_id,
        if(billed.is_stay, 3, 5)
    from billed
    inner join encounters as stays on billed.patient_id = stays.patient_id and stays.is_stay
    where
        case
            when not billed.is_stay
                then
                    not billed.is_facility
                    and billed.first_day between stays.first_day and stays.last_day
                    and (stays.setting = 'inpatient' or billed.is_hospital_care)
            when billed.first_day = stays.first_day then true
            when
                stays.may_be_a_day_late and billed.last_day = stays.first_day - 1
                then billed.first_day = billed.last_day
            -- A stay that starts on the day that another ends is a transfer.
            else
                billed.first_day < stays.last_day and stays.first_day < billed.last_day
                and (
                    billed.service_category = stays.service_category
                    or abs(billed.first_day - stays.first_day) = 1
                )
        end
)

select
    billed.patient_id,
    billed.visit_id as claim_visit_id,
    candidates.encounter_id,
    billed.is_stay and encounters.is_stay as is_same_stay,
    billed.start_date,
    billed.end_date,
    billed.setting,
    billed.service_category,
    billed.provider_id,
    billed.facility_id,
    billed.admission_type,
    billed.discharge_status
from candidates
inner join billed
    on candidates.patient_id = billed.patient_id and candidates.claim_visit_id = billed.visit_id
inner join encounters
    on
        candidates.patient_id = encounters.patient_id
        and candidates.encounter_id = encounters.visit_id
qualify row_number() over (
    partition by billed.patient_id, billed.visit_id
    order by
        candidates.doubt asc,
        abs(billed.first_day - encounters.first_day) asc,
        abs(billed.last_day - encounters.last_day) asc,
        billed.provider_id = encounters.provider_id desc nulls last,
        encounters.visit_id asc
) = 1
