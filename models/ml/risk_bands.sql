select
    task,
    {{ unnested('bands') }}
from {{ ref('fit_risk') }}
