{{ connector('omop') }}

with concepts as (
    select * from {{ ref('omop_concepts') }}
),

costs as (
    select * from {{ ref('omop_costs') }}
),

exposures as (
    select
        * exclude (defect),
        {{ defect_by_key('drug_exposure_id', [
            'drug_exposure_start_date', 'person_id', 'visit_occurrence_id', 'drug_concept_id'
        ]) }} as defect
    from {{ raw_table('omop', 'drug_exposure') }}
),

ingredients as (
    select
        strengths.drug_concept_id,
        string_agg(distinct concepts.concept_name, ' / ' order by concepts.concept_name) as names
    from {{ raw_table('omop', 'drug_strength') }} as strengths
    inner join concepts on strengths.ingredient_concept_id = concepts.concept_id
    where strengths.drug_concept_id in (select exposures.drug_concept_id from exposures)
    group by strengths.drug_concept_id
),

prices as (
    select
        event_id,
        sum({{ as_money('amount') }}) as price,
        sum({{ as_money('patient_amount') }}) as copay
    from costs
    where domain = 'drug' and defect is null
    group by event_id
)

select
    exposures.visit_occurrence_id as visit_id,
    exposures.person_id as patient_id,
    exposures.drug_exposure_start_date as date,
    coalesce(
        concepts.concept_name,
        exposures.drug_source_value,
        'concept ' || nullif(exposures.drug_concept_id, '0')
    ) as product,
    case when concepts.is_ingredient then concepts.concept_name else ingredients.names end
        as substance,
    prices.price,
    prices.copay,
    exposures.source_file,
    exposures.source_line,
    exposures.defect
from exposures
left join concepts on exposures.drug_concept_id = concepts.concept_id
left join ingredients on exposures.drug_concept_id = ingredients.drug_concept_id
left join prices on exposures.defect is null and exposures.drug_exposure_id = prices.event_id
