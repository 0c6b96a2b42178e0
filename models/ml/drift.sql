select
    task,
    {{ unnested('drift') }}
from {{ ref('fit_risk') }}
