{{ config(materialized='ephemeral') }}

{% set fields = {
    'provider_id': 'provider', 'facility_id': 'facility', 'specialty': 'specialty',
    'days': 'length', 'diagnoses': 'diagnoses', 'bill': 'bill'
} %}
{% set course = 'patient_id, setting, provider_id, specialty' %}
{% set peers = {
    'any_bill': course, 'any_bill_in_block': course ~ ', day_key',
    'same_bill': course ~ ', bill', 'same_bill_in_block': course ~ ', bill, day_key'
} %}

with visits as not materialized (
    select
        visit_id,
        patient_id,
        setting,
        start_date,
        provider_id,
        facility_id,
        specialty,
        source_file,
        source_line,
        {{ days_between('start_date', 'end_date') }} as days,
        -- The same whichever way round day and month were written.
        year(start_date) * 10000
        + least(month(start_date), day(start_date)) * 100
        + greatest(month(start_date), day(start_date)) as day_key
    from ({{ kept(ref('stg_visits')) }}) as kept_visits
),

-- Few visits share a block, and only those are looked at further.
blocks as (
    select patient_id, setting, day_key
    from visits
    group by patient_id, setting, day_key
    having count(*) > 1
),

blocked as (
    select visits.*
    from visits
    inner join blocks
        on
            visits.patient_id = blocks.patient_id
            and visits.setting = blocks.setting
            and visits.day_key = blocks.day_key
),

-- The visits of a course of treatment are alike, and two may well fall on one day.
courses as (
    select
        {{ course }},
        min(start_date) as first_day,
        max(start_date) as last_day
    from blocked
    group by {{ course }}
),

nearby as (
    select
        visits.*,
        {{ days_between('courses.first_day', 'visits.start_date') }} as course_day
    from visits
    inner join courses
        on
            visits.patient_id = courses.patient_id
            and visits.setting = courses.setting
            and visits.provider_id is not distinct from courses.provider_id
            and visits.specialty is not distinct from courses.specialty
            and visits.start_date >= {{ add_days('courses.first_day', -30) }}
            and visits.start_date <= {{ add_days('courses.last_day', 30) }}
),

bills as (
    select visit_id, sum(amount) as bill
    from ({{ kept(ref('stg_charges')) }}) as charges
    where visit_id in (select nearby.visit_id from nearby)
    group by visit_id
),

codes as (
    select visit_id, list_sort(list_distinct(list(code))) as diagnoses
    from ({{ kept(ref('stg_diagnoses')) }}) as diagnoses
    where visit_id in (select blocked.visit_id from blocked)
    group by visit_id
),

-- The course's visits within 30 days, in other blocks, whose bill is the same or unknown. They are
-- counted in windows, since a patient's pairs of visits grow as the square of their number.
look_alikes as (
    select
        nearby.visit_id,
        case
            when bills.bill is null then count(*) over any_bill - count(*) over any_bill_in_block
            else
                count(*) over same_bill - count(*) over same_bill_in_block
                + count(case when bills.bill is null then 1 end) over any_bill
                - count(case when bills.bill is null then 1 end) over any_bill_in_block
        end as look_alike_count
    from nearby
    left join bills on nearby.visit_id = bills.visit_id
    window
    {% for name, keys in peers.items() %}
            {{ name }} as (
                partition by {{ keys }}
                order by nearby.course_day range between 30 preceding and 30 following
            ){{ ',' if not loop.last }}
    {% endfor %}
),

described as (
    select
        blocked.* replace (
            array_to_string(
                list_sort(regexp_split_to_array(blocked.specialty, '[ ,./-]+')), ''
            ) as specialty
        ),
        codes.diagnoses,
        bills.bill,
        look_alikes.look_alike_count,
        row_number() over (
            partition by blocked.patient_id, blocked.setting, blocked.day_key
            order by blocked.provider_id, bills.bill, codes.diagnoses, blocked.visit_id
        ) as place
    from blocked
    left join bills on blocked.visit_id = bills.visit_id
    left join codes on blocked.visit_id = codes.visit_id
    inner join look_alikes on blocked.visit_id = look_alikes.visit_id
),

compared as (
    select
        one.visit_id as record_id,
        other.visit_id as duplicate_id,
        one.source_file as file,
        one.source_line as line,
        other.source_file as duplicate_file,
        other.source_line as duplicate_line,
        {% for field in fields if field != 'specialty' %}
            one.{{ field }} = other.{{ field }} as same_{{ field }},
        {% endfor %}
        damerau_levenshtein(one.specialty, other.specialty)
        <= least(length(one.specialty), length(other.specialty)) // 6 as same_specialty,
        one.start_date = other.start_date as same_day,
        one.bill <> 0 and other.bill <> 0 as is_billed,
        least(one.look_alike_count, other.look_alike_count) as look_alike_count
    from described as one
    cross join range(-3, 4) as steps (n)
    inner join described as other
        on
            one.patient_id = other.patient_id
            and one.setting = other.setting
            and one.day_key = other.day_key
            and one.place + steps.n = other.place
    where one.visit_id < other.visit_id
),

-- A field that both have and that differs makes them two visits. For the rest, `came_twice` is
-- the chance of a second real visit that looks so much the same.
alike as (
    select
        *,
        0.0005 * least(look_alike_count, 5)
        + 0.02
        * case when same_bill and is_billed then 0.05 else 1 end
        * case when same_diagnoses then 0.3 else 1 end
        * case when same_provider_id then 0.1 else 1 end as came_twice
    from compared
    where coalesce(least(same_{{ fields | join(', same_') }}), true)
),

-- Within a course, a pair is suspect only as far as this data has clear second entries elsewhere.
weighed as (
    select
        *,
        case
            when not same_day then 0.0002
            when look_alike_count = 0 then 0.005
            else
                count_if(same_day and look_alike_count = 0 and came_twice <= 0.005) over ()
                / (select count(*) from visits)
        end as entered_twice
    from alike
)

select
    record_id,
    duplicate_id,
    round(entered_twice / (entered_twice + came_twice), 3) as score,
    concat_ws(
        '; ',
        case when same_day then 'date: same' else 'date: day and month swapped' end,
        {% for field, label in fields.items() %}
            case when same_{{ field }} then '{{ label }}: same' end{{ ',' if not loop.last }}
        {% endfor %}
    ) as evidence,
    file,
    line,
    duplicate_file,
    duplicate_line
from weighed
where entered_twice >= came_twice
