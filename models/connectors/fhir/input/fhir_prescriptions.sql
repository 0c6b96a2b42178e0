{{ connector('fhir') }}

with drugs as (
    select * from {{ ref('fhir_drugs') }}
),

billed as (
    select * from {{ ref('claim_prescriptions') }}
),

claims as (
    select * from {{ ref('fhir_claims') }}
    where defect is null
),

medications as (
    select * from {{ raw_table('fhir', 'Medication') }}
),

-- A claim outranks a dispense, and a dispense a request.
events as (
    select
        if(is_fill, 2, 3) as standing, id, patient_id, date, ndc, rxnorm, product, quantity,
        days_supply
    from drugs
    where defect is null
    union all
    select 1, null, patient_id, date, {{ as_ndc('ndc') }}, null, product, quantity, days_supply
    from billed
    where defect is null
),

-- Without an NDC to compare, a dispense is also known by its day, quantity and days' supply.
keyed as (
    select
        standing,
        id,
        patient_id,
        ndc,
        {{ as_date('date') }} as day,
        unnest([
            'ndc ' || ndc,
            'rxnorm ' || rxnorm,
            'name ' || lower(product),
            case
                when standing < 3
                    then
                        'size ' || date || ' ' || {{ as_number('quantity') }}
                        || ' ' || coalesce({{ as_number('days_supply') }}, 0)
            end
        ]) as key
    from events
),

outranked as (
    select own.standing = 2 as is_fill, own.id, own.patient_id
    from keyed as own
    inner join keyed as other on own.patient_id = other.patient_id and own.key = other.key
    where
        own.standing > 1 and other.standing < 3 and other.standing < own.standing
        and (own.key not like 'size %' or own.ndc is null or other.ndc is null)
        -- A pharmacy bills when it prepares a fill, which is collected within days.
        and if(
            own.standing = 2,
            own.day - other.day between -3 and 7,
            other.day - own.day between 0 and 30
        )
    union
    select false, request_id, patient_id from drugs
    where defect is null
    union
    select false, request_id, patient_id from claims
    where claim_type = 'pharmacy' and claim_status is null
)

select
    drugs.* exclude (defect),
    case when drugs.is_fill then 'true' end as filled,
    coalesce(
        drugs.defect, case when outranked.id is not null then 'repeated by a fill' end
    ) as defect
from drugs
left join outranked
    on
        drugs.is_fill = outranked.is_fill
        and drugs.id = outranked.id
        and drugs.patient_id = outranked.patient_id
union all by name
select * from billed
union all by name
select source_file, source_line, defect from medications
where defect is not null
