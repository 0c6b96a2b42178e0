{{ connector('omop') }}

with costs as (
    select * from {{ ref('omop_costs') }}
),

sound as (
    select
        * exclude (amount, patient_amount),
        {{ as_money('amount') }} as amount,
        {{ as_money('patient_amount') }} as patient_amount
    from costs
    where defect is null and amount is not null and visit_id is not null
),

parts as (
    select
        patient_id,
        visit_id,
        sum(amount) filter (where domain = 'visit') as visit_total,
        sum(amount) filter (where domain not in ('visit', 'drug')) as item_total,
        count(patient_amount) filter (where domain <> 'visit') > 0 as has_patient_amounts,
        [
            sum(amount) filter (where domain = 'procedure'),
            sum(amount) filter (where domain = 'visit detail'),
            sum(amount) filter (where domain not in ('visit', 'visit detail', 'drug')),
            sum(amount) filter (where domain not in ('visit', 'visit detail'))
        ] as sums
    from sound
    group by patient_id, visit_id
),

-- A visit's costs, or one of them, that only total those of its procedures or other events.
totals as (
    select
        sound.patient_id,
        sound.visit_id,
        sound.source_file,
        sound.source_line,
        case when not parts.has_patient_amounts then sound.patient_amount end as patient_amount,
        parts.item_total
    from sound
    inner join parts on sound.patient_id = parts.patient_id and sound.visit_id = parts.visit_id
    where sound.domain = 'visit' and parts.item_total <> 0
    qualify
        list_contains(parts.sums, parts.visit_total)
        or (
            list_contains(parts.sums, sound.amount)
            and row_number() over (
                partition by sound.patient_id, sound.visit_id, sound.amount order by sound.charge_id
            ) = 1
        )
),

patient_parts as (
    select
        patient_id,
        visit_id,
        sum(patient_amount) / max(item_total) as share
    from totals
    where patient_amount is not null
    group by patient_id, visit_id
),

-- Where only the total says what the patient paid, its items share that, to the cent.
shared as (
    select
        sound.source_file,
        sound.source_line,
        {{ money('patient_parts.share * sum(sound.amount) over so_far') }}
        - {{ money('patient_parts.share * (sum(sound.amount) over so_far - sound.amount)') }}
            as patient_amount
    from sound
    inner join patient_parts
        on sound.patient_id = patient_parts.patient_id and sound.visit_id = patient_parts.visit_id
    where sound.domain not in ('visit', 'drug')
    window so_far as (partition by sound.patient_id, sound.visit_id order by sound.charge_id)
)

select
    costs.* exclude (patient_amount, defect),
    coalesce(costs.patient_amount, cast(shared.patient_amount as varchar)) as patient_amount,
    case when totals.visit_id is not null then 'repeated total' else costs.defect end as defect
from costs
{% for found in ['totals', 'shared'] %}
    left join {{ found }}
        on
            costs.source_file = {{ found }}.source_file
            and costs.source_line = {{ found }}.source_line
{% endfor %}
-- A drug's sound costs are its prescription's price.
where costs.defect is not null or (costs.domain <> 'drug' and costs.amount is not null)
