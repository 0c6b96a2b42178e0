select
    task,
    {{ unnested('capacity') }}
from {{ ref('fit_risk') }}
