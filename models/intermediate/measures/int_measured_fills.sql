{{ config(materialized='ephemeral') }}

with period as (
    select * from {{ ref('int_period') }}
),

prescriptions as (
    select * from {{ ref('int_prescriptions') }}
),

drugs as (
    select
        *,
        {{ as_words('name') }} as words
    from {{ code_table('adherence_drugs') }}
),

-- What is given on a ward with no days' supply is a dose, not a fill.
fills as (
    select
        prescriptions.patient_id,
        prescriptions.booked_date as fill_date,
        concat_ws(' ', prescriptions.substance, prescriptions.product) as name,
        -- A short course is no refill of a long-term drug, whatever it was.
        prescriptions.substance is null
        and coalesce(prescriptions.days_supply >= 28, true)
        and coalesce({{ matches('prescriptions.product', '[0-9-]+') }}, true) as is_unnamed,
        case
            when prescriptions.days_supply between 1 and 366
                then cast(floor(prescriptions.days_supply) as integer)
        end as days_supply
    from prescriptions
    inner join period on prescriptions.booked_date >= period.data_start
    where
        not coalesce({{ is_reversal('prescriptions') }}, false)
        and coalesce(prescriptions.filled, true)
        and (
            prescriptions.days_supply is not null
            or prescriptions.setting is distinct from 'inpatient'
        )
),

names as (
    select
        name,
        {{ as_words('name') }} as words
    from fills
    group by name
),

found as (
    select distinct
        names.name,
        drugs.drug_class,
        drugs.ingredient,
        bool_or(drugs.drug_class = 'weight_loss') over (partition by names.name) as is_for_weight
    from names
    inner join drugs on contains(names.words, drugs.words)
)

select
    fills.patient_id,
    fills.fill_date,
    fills.days_supply,
    found.ingredient,
    year(fills.fill_date) as year,
    coalesce(found.drug_class, 'unknown') as drug_class
from fills
left join found on fills.name = found.name and not found.is_for_weight
where found.name is not null or fills.is_unnamed
