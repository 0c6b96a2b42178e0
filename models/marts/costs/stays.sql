with settings as (
    select * from {{ ref('input_settings') }}
),

encounters as (
    select * from {{ ref('encounters') }}
    where
        setting = 'inpatient' and (select settings.analyses_costs from settings)
        -- Its bill is not whole yet.
        and discharge_status is distinct from 'still_in'
),

diagnoses as (
    select * from {{ ref('int_stay_diagnoses') }}
),

surgeries as (
    select * from {{ ref('int_surgeries') }}
    where setting = 'inpatient'
),

costs as (
    select * from {{ ref('encounter_costs') }}
),

lists as (
    select * from {{ ref('input_cost_lists') }}
),

known_categories as (
    select * from {{ ref('cost_categories') }}
),

matches as (
    select diagnoses.visit_id, lists.name, lists.role
    from diagnoses
    inner join lists on lists.role = 'diagnosis' and {{ is_listed('diagnoses', 'lists') }}
    where diagnoses.is_main
    union
    select surgeries.encounter_id, lists.name, lists.role
    from surgeries
    inner join lists on lists.role = 'surgery' and {{ is_listed('surgeries', 'lists') }}
),

definitions as (
    select
        name,
        position,
        count(distinct role) as conditions
    from lists
    where role in ('diagnosis', 'surgery')
    group by name, position
),

own_diseases as (
    select
        matches.visit_id,
        matches.name,
        row_number() over (partition by matches.visit_id order by definitions.position) as choice
    from matches
    inner join definitions on matches.name = definitions.name
    group by matches.visit_id, matches.name, definitions.position, definitions.conditions
    having count(*) = definitions.conditions
),

complications as (
    select
        visit_id,
        case
            when bool_or(is_complication) then true
            when count(is_complication) = count(*) then false
        end as has_complication
    from diagnoses
    group by visit_id
),

categorised as (
    select
        costs.visit_id,
        costs.amount,
        coalesce(lists.name, known_categories.category, 'other') as category
    from costs
    inner join encounters on costs.visit_id = encounters.visit_id
    left join lists on lists.role = 'category' and costs.category = lists.code
    left join known_categories on costs.category = known_categories.spelling
),

-- A bill with nothing but `other` says nothing of its make-up.
itemised as (
    select
        {% for category in cost_categories() %}
            sum(case when category = '{{ category }}' then amount else 0 end)
                as {{ category }}_cost,
        {% endfor %}
        visit_id
    from categorised
    group by visit_id
    having bool_or(category <> 'other')
),

named as (
    select
        encounters.*,
        main.system || ':' || main.code as main_diagnosis,
        main.is_ranked,
        main.system || ':' || main.chapter as chapter,
        main.chapter_description,
        own_diseases.name is not null as is_own,
        coalesce(own_diseases.name, main.system || ':' || main.category, '(no diagnosis)')
            as disease,
        case when own_diseases.name is null then main.category_description end as description
    from encounters
    left join diagnoses as main on encounters.visit_id = main.visit_id and main.is_main
    left join own_diseases
        on encounters.visit_id = own_diseases.visit_id and own_diseases.choice = 1
),

sized as (
    select
        named.*,
        settings.min_stays,
        named.is_own
        or count(case when named.total_cost > 0 then 1 end) over (partition by named.disease)
        >= settings.min_stays as stands_alone
    from named
    cross join settings
),

pooled as (
    select
        *,
        chapter is not null
        and count(case when total_cost > 0 then 1 end) over (partition by chapter, stands_alone)
        >= min_stays as has_pool
    from sized
)

select
    pooled.visit_id,
    pooled.patient_id,
    pooled.start_date,
    cast(year(pooled.start_date) as integer) as year,
    pooled.facility_id,
    pooled.main_diagnosis,
    pooled.is_ranked as is_main_diagnosis_ranked,
    pooled.disease,
    coalesce(pooled.description, pooled.disease) as disease_name,
    case
        when pooled.stands_alone then pooled.disease
        when pooled.has_pool then pooled.chapter || ' (rest)'
        else '(rest)'
    end as disease_group,
    case
        when pooled.stands_alone then coalesce(pooled.description, pooled.disease)
        when pooled.has_pool then pooled.chapter_description || ': smaller diseases'
        else 'All other small diseases'
    end as disease_group_name,
    complications.has_complication,
    pooled.surgery_count > 0 as has_surgery,
    pooled.length_of_stay,
    {% for category in cost_categories() %}
        {{ share('itemised.' ~ category ~ '_cost', 'pooled.total_cost') }} as {{ category }}_share,
    {% endfor %}
    pooled.total_cost
from pooled
left join complications on pooled.visit_id = complications.visit_id
left join itemised on pooled.visit_id = itemised.visit_id
