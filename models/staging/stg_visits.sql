with visits as (
    select * from {{ ref('input_visits') }}
),

patients as (
    select * from {{ ref('stg_patient_keys') }}
),

spellings as (
    select * from {{ ref('spellings') }}
),

categories as (
    select * from {{ ref('service_categories') }}
),

spelled as (
    select
        visits.*,
        {{ as_date('visits.start_date') }} as first_day,
        {{ as_date('visits.end_date') }} as last_day,
        setting_spelling.value as stated_setting,
        admission_type_spelling.value as known_admission_type,
        discharge_status_spelling.value as known_discharge_status,
        coalesce(
            service_category_spelling.value,
            {{ as_name("replace(visits.service_category, '_', ' ')") }}
        ) as stated_category
    from visits
    {{ join_spelling('spellings', 'setting', 'visits.setting') }}
    {{ join_spelling('spellings', 'admission_type', 'visits.admission_type') }}
    {{ join_spelling('spellings', 'discharge_status', 'visits.discharge_status') }}
    {{ join_spelling(
        'spellings', 'service_category', "replace(visits.service_category, '_', ' ')"
    ) }}
),

-- Exports call any bed inpatient, but only an acute or a psychiatric stay is an admission.
typed as (
    select
        spelled.*,
        case
            when spelled.stated_setting = 'inpatient' and (
                categories.is_stay
                or categories.service_category in ('home health', 'hospice', 'observation')
            ) then categories.setting
            else spelled.stated_setting
        end as known_setting,
        case
            when spelled.stated_setting = 'inpatient' and categories.is_stay
                then spelled.stated_category
            when
                spelled.stated_setting = 'other' and categories.setting = 'other'
                and categories.is_stay
                then spelled.stated_category
        end as stay_kind
    from spelled
    left join categories on spelled.stated_category = categories.service_category
),

checked as (
    select
        typed.visit_id,
        typed.patient_id as source_patient_id,
        patients.patient_id,
        typed.first_day as start_date,
        typed.known_setting as setting,
        typed.stated_category as service_category,
        typed.stay_kind,
        typed.provider_id,
        typed.facility_id,
        typed.known_admission_type as admission_type,
        typed.known_discharge_status as discharge_status,
        typed.source_file,
        typed.source_line,
        typed.defect,
        {{ as_name('typed.specialty') }} as specialty,
        -- Without an end date a stay's length is unknown; any other visit takes a day.
        coalesce(
            {{ unless_open('typed.last_day') }},
            case when typed.known_setting <> 'inpatient' then typed.first_day end
        ) as end_date,
        case
            when typed.defect is not null then typed.defect
            {% for column in ['visit_id', 'patient_id', 'start_date', 'setting'] %}
                {{ when_missing(column, 'typed.' ~ column) }}
            {% endfor %}
            {{ when_unreadable('start_date', 'typed.start_date', 'typed.first_day') }}
            {{ when_unreadable('end_date', 'typed.end_date', 'typed.last_day') }}
            when typed.known_setting is null then 'setting is not a known spelling'
            when patients.patient_id is null then 'unknown patient'
            when typed.last_day < typed.first_day then 'ends before it starts'
            when typed.first_day < patients.birth_date then 'before birth'
            when typed.first_day > patients.death_date then 'after death'
        end as fault
    from typed
    left join patients on typed.patient_id = patients.source_patient_id
),

-- Some exports number the visits of each patient from 1.
shared_ids as (
    select visit_id
    from checked
    where fault is null
    group by visit_id
    having min(patient_id) <> max(patient_id)
),

closed_late as (
    {{ stays_closed_late('checked') }}
),

dated as (
    select
        case
            when shared_ids.visit_id is null then checked.visit_id
            else {{ patients_own('checked.visit_id', 'checked.source_patient_id') }}
        end as visit_id,
        shared_ids.visit_id as shared_id,
        {% for column in [
            'patient_id', 'start_date', 'setting', 'service_category', 'stay_kind', 'specialty',
            'provider_id', 'facility_id', 'admission_type', 'discharge_status', 'source_file',
            'source_line', 'defect', 'fault'
        ] %}
            checked.{{ column }},
        {% endfor %}
        checked.end_date as stated_end_date,
        case when closed_late.over_by is null then checked.end_date end as end_date,
        closed_late.over_by is not null as is_closed_late,
        coalesce(closed_late.over_by, checked.end_date, {{ presumed_end('checked.start_date') }})
            as known_date
    from checked
    left join shared_ids on checked.visit_id = shared_ids.visit_id
    left join closed_late
        on
            checked.patient_id = closed_late.patient_id
            and checked.visit_id = closed_late.visit_id
            and checked.start_date = closed_late.start_date
            and checked.end_date = closed_late.end_date
)

{% set content = [
    'start_date', 'patient_id', 'setting', 'specialty', 'provider_id', 'facility_id',
    'admission_type', 'discharge_status', 'service_category'
] %}
{{ settle_rows(
    'dated',
    ['visit_id', 'shared_id', 'end_date', 'known_date', 'stay_kind', 'is_closed_late'] + content,
    identity=['stated_end_date'] + content,
    key='visit_id'
) }}
