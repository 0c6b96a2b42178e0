{{ claims_model() }}

with lines as (
    select * from {{ ref('claim_final_lines') }}
    where form <> 'pharmacy' and is_outranked is not true
),

categories as (
    select * from {{ ref('service_categories') }}
),

claims as (
    select
        lines.claim_id,
        lines.patient_id,
        lines.claim_defect as defect,
        bool_or(lines.form = 'institutional') as is_facility,
        bool_and(lines.action in ('reversal', 'addition')) as is_adjustment,
        bool_and(lines.status is not distinct from 'denied') as is_denied,
        count(lines.item) > 0 as has_items,
        -- An unreadable date, which starts with `?`, is passed on for staging to reject.
        {% for column, ordinary in {
            'start_date': 'min', 'end_date': 'max', 'admission_date': 'min', 'discharge_date': 'max'
        }.items() %}
            coalesce(
                max(lines.{{ column }}) filter (lines.{{ column }} like '?%'),
                {{ ordinary }}(lines.{{ column }})
            ) as stated_{{ column }},
        {% endfor %}
        arg_min(
            lines.service,
            (
                list_position(
                    ['inpatient', 'emergency', 'outpatient', 'other'], categories.setting
                ),
                lines.service = categories.setting,
                lines.service
            )
        ) as billed,
        -- In this order: emergency, home health, observation, rehabilitation, skilled nursing.
        min(lines.marked_service) as marked,
        min(lines.marked_service)
        filter (lines.marked_service in ('rehabilitation', 'skilled nursing')) as paid_as,
        min(lines.certified_service) as certified,
        count(lines.bed) > 0 as has_bed,
        case
            when min(nullif(lines.bed, 'any')) = max(nullif(lines.bed, 'any'))
                then min(nullif(lines.bed, 'any'))
        end as only_bed,
        -- ICD-9's V57 is care that consists of rehabilitation. No ICD-10 V code can come first.
        bool_or(upper(lines.main_diagnosis) like 'V57%') as is_for_rehabilitation,
        {% for column in [
            'provider_id', 'specialty', 'facility_id', 'admission_type', 'next_care'
        ] %}
            min(lines.{{ column }}) as {{ column }},
        {% endfor %}
        -- Interim bills may share a claim id, and the last says how the stay ended.
        arg_max(lines.discharge_status, (lines.end_date, lines.discharge_status <> 'still_in'))
            as discharge_status,
        min((lines.source_file, lines.source_line)) as first_line
    from lines
    left join categories on lines.service = categories.service_category
    group by
        lines.claim_id, lines.patient_id, lines.claim_defect,
        case when lines.claim_id is null then lines.line_id end
),

categorised as (
    select
        *,
        case
            when not is_facility then billed
            when
                billed = 'acute'
                or (billed is null and (has_bed or paid_as is not null))
                or (billed is null and not has_items and stated_admission_date is not null)
                then coalesce(
                    certified,
                    paid_as,
                    nullif(only_bed, 'acute'),
                    if(is_for_rehabilitation, 'rehabilitation', 'acute')
                )
            when billed not in ('outpatient', 'office', 'urgent care', 'telehealth', 'other')
                then billed
            else coalesce(marked, billed, 'outpatient')
        end as service_category
    from claims
)

select
    categorised.claim_id,
    categorised.patient_id,
    categorised.is_facility,
    categorised.is_adjustment,
    categorised.is_denied,
    categorised.has_items,
    categorised.has_bed,
    categorised.service_category,
    categories.is_stay,
    (categorised.marked is not distinct from 'emergency') as has_emergency_room,
    coalesce(
        case
            when categorised.is_facility and categories.is_stay
                then categorised.stated_admission_date
        end,
        categorised.stated_start_date,
        categorised.stated_admission_date,
        categorised.stated_end_date,
        categorised.stated_discharge_date
    ) as start_date,
    coalesce(
        case
            when categorised.is_facility and categories.is_stay
                then categorised.stated_discharge_date
        end,
        categorised.stated_end_date
    ) as end_date,
    categorised.stated_start_date as billed_from,
    categorised.stated_end_date as billed_through,
    categorised.provider_id,
    categorised.specialty,
    categorised.facility_id,
    categorised.admission_type,
    categorised.next_care,
    case
        when categorised.is_facility and categories.is_stay then categorised.discharge_status
        when categorised.service_category = 'emergency'
            then nullif(categorised.discharge_status, 'still_in')
    end as discharge_status,
    categorised.first_line[1] as source_file,
    categorised.first_line[2] as source_line,
    categorised.defect
from categorised
left join categories on categorised.service_category = categories.service_category
