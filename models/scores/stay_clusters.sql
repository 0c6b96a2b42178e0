with memberships as (
    select
        visit_id,
        generate_subscripts(memberships, 1) as cluster,
        unnest(memberships) as membership,
        list_position(memberships, list_max(memberships)) as nearest
    from {{ ref('score_costs') }}
),

stays as (
    select * from {{ ref('stays') }}
)

select
    stays.visit_id,
    stays.disease,
    cast(memberships.cluster as integer) as cluster,
    memberships.membership,
    memberships.cluster = memberships.nearest as is_nearest
from memberships
inner join stays on memberships.visit_id = stays.visit_id
