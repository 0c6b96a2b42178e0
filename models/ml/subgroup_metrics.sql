select
    task,
    {{ unnested('subgroups') }}
from {{ ref('fit_risk') }}
