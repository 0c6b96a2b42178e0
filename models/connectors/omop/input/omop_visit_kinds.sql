{{ connector('omop') }}

with codes as (
    select * from {{ ref('layout_codes') }}
),

visits as (
    select * from {{ raw_table('omop', 'visit_occurrence') }}
),

ancestors as (
    select * from {{ raw_table('omop', 'concept_ancestor') }}
),

used as (
    select distinct
        unnest([visit_concept_id, admitted_from_concept_id, discharged_to_concept_id]) as concept_id
    from visits
),

lineage as (
    select concept_id, concept_id as ancestor_id from used
    union all
    select ancestors.descendant_concept_id, ancestors.ancestor_concept_id
    from ancestors
    inner join used on ancestors.descendant_concept_id = used.concept_id
    where ancestors.defect is null
),

placed as (
    select
        *,
        {{ look_up('omop_visit', 'lineage.ancestor_id', 'codes') }} as service_category
    from lineage
)

-- A concept's own entry comes first, then its most telling ancestor's: a rehabilitation hospital
-- is an inpatient visit too.
select
    concept_id,
    service_category,
    {{ look_up('category_setting', 'placed.service_category', 'codes') }} as setting
from placed
where service_category is not null
qualify row_number() over (
    partition by concept_id
    order by
        concept_id = ancestor_id desc,
        list_position(
            [
                'rehabilitation', 'skilled nursing', 'hospice', 'long-term care', 'psychiatric',
                'observation', 'acute', 'emergency', 'urgent care', 'telehealth', 'home health',
                'office', 'other', 'outpatient'
            ],
            service_category
        ) asc
) = 1
