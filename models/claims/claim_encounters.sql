{{ claims_model() }}

with headers as not materialized (
    select
        *,
        coalesce(end_date, start_date) as last_day,
        -- A claim that staging will reject stays a visit of its own, and takes no other with it.
        coalesce(
            defect is null and patient_id is not null
            and {{ as_date('start_date') }} <= {{ as_date('coalesce(end_date, start_date)') }},
            false
        ) as is_sound
    from {{ ref('claim_headers') }}
),

stays as (
    select * from headers
    where is_sound and is_facility and is_stay and not is_adjustment
),

-- A denied bill yields its dates to a paid one, and late charges say nothing of the kind of stay.
second_bills as (
    select distinct
        bills.claim_id,
        bills.patient_id
    from stays as bills
    inner join stays
        on
            bills.patient_id = stays.patient_id
            and bills.claim_id <> stays.claim_id
            and (
                bills.start_date = stays.start_date
                or (bills.start_date < stays.last_day and stays.start_date < bills.last_day)
            )
    where
        coalesce(bills.facility_id = stays.facility_id, true) and not stays.is_denied
        and (
            (bills.is_denied and bills.service_category = stays.service_category)
            or (
                bills.service_category = 'acute' and bills.has_items and not bills.has_bed
                and not bills.has_emergency_room and bills.facility_id = stays.facility_id
                and stays.service_category in ('psychiatric', 'rehabilitation')
            )
        )
),

claims as not materialized (
    select
        headers.* replace (
            headers.is_adjustment or second_bills.claim_id is not null as is_adjustment
        ),
        headers.is_sound and headers.is_facility and not headers.is_adjustment
        and second_bills.claim_id is null
        and (headers.is_stay or headers.service_category = 'emergency') as is_host
    from headers
    left join second_bills
        on headers.claim_id = second_bills.claim_id and headers.patient_id = second_bills.patient_id
),

categories as (
    select * from {{ ref('service_categories') }}
),

-- A long-term care hospital bills like any other, and a unit's claim may list no beds. Only the
-- discharge before it tells. Its interim bills then follow the first.
hospital_bills as (
    select
        *,
        cast(start_date as date) - cast(lag(last_day) over in_turn as date) as gap,
        coalesce(
            (gap <= 1 and lag(discharge_status) over in_turn = 'still_in')
            or (gap < 0 and facility_id = lag(facility_id) over in_turn),
            false
        ) as is_continued,
        case
            when
                gap between 0 and 1 and not has_emergency_room
                and coalesce(facility_id <> lag(facility_id) over in_turn, true)
                then lag(next_care) over in_turn
        end as sent_to
    from claims
    where is_host and service_category = 'acute'
    window in_turn as (partition by patient_id order by start_date, last_day, claim_id)
),

after_care as (
    select
        claim_id,
        patient_id,
        nullif(
            last_value(case when not is_continued then coalesce(sent_to, '') end ignore nulls)
                over (partition by patient_id order by start_date, last_day, claim_id),
            ''
        ) as service_category
    from hospital_bills
),

judged as (
    select
        claims.* exclude (service_category),
        case
            when claims.is_host or not claims.is_sound
                then coalesce(after_care.service_category, claims.service_category)
            -- With no stay to join, a doctor's hospital care is no admission.
            when claims.is_stay then 'other'
            when claims.is_adjustment and claims.service_category = 'emergency' then 'other'
            else claims.service_category
        end as service_category,
        claims.service_category as billed_as
    from claims
    left join after_care
        on
            claims.is_host
            and claims.claim_id = after_care.claim_id
            and claims.patient_id = after_care.patient_id
),

guests as (
    select
        guest.claim_id,
        guest.patient_id,
        host.claim_id as host_id,
        host.last_day as host_end
    from judged as guest
    inner join judged as host on guest.patient_id = host.patient_id
    where
        guest.is_sound and (guest.is_adjustment or not guest.is_facility) and host.is_host
        and case
            -- The emergency room may have seen the patient on the evening before admission.
            when guest.billed_as = 'emergency'
                then
                    host.service_category in ('emergency', 'acute', 'psychiatric')
                    and guest.start_date between least(host.start_date, host.billed_from)
                    and greatest(host.last_day, host.billed_through)
            else
                guest.start_date between host.start_date and host.last_day
                and (
                    host.service_category in ('acute', 'psychiatric')
                    or (host.is_stay and guest.is_stay)
                )
        end
    qualify row_number() over (
        partition by guest.claim_id, guest.patient_id
        order by
            host.service_category = guest.billed_as desc,
            host.service_category in ('acute', 'psychiatric') desc,
            host.start_date desc,
            host.claim_id asc
    ) = 1
),

placed as (
    select
        judged.*,
        categories.setting,
        guests.host_id,
        guests.host_end,
        judged.is_sound and not judged.is_host and guests.host_id is null as is_by_day
    from judged
    left join categories on judged.service_category = categories.service_category
    left join guests
        on
            judged.is_sound
            and judged.claim_id = guests.claim_id
            and judged.patient_id = guests.patient_id
),

visited as (
    select
        *,
        if(is_by_day, first_value(claim_id) over same_day, coalesce(host_id, claim_id)) as visit_id,
        if(is_by_day, max(last_day) over same_day, end_date) as visit_end
    from placed
    window same_day as (
        partition by is_by_day, patient_id, start_date, setting
        order by is_adjustment asc, is_facility desc, claim_id asc
        rows between unbounded preceding and unbounded following
    )
),

shared_ids as (
    select claim_id
    from claims
    group by claim_id
    having min(patient_id) <> max(patient_id)
)

select
    claim_id,
    patient_id,
    visit_id,
    coalesce(claim_id = visit_id, true) as is_lead,
    claim_id in (select shared_ids.claim_id from shared_ids) as has_shared_id,
    start_date,
    visit_end as end_date,
    -- A claim that outlasts the visit it joins is not known when that visit ends.
    case when last_day > host_end then last_day end as known_date,
    setting,
    service_category,
    provider_id,
    specialty,
    facility_id,
    admission_type,
    discharge_status,
    source_file,
    source_line,
    defect
from visited
