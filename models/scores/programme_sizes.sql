with programme as (
    select * from {{ ref('score_programme') }}
)

select unnest(sizes, recursive := true)
from programme
