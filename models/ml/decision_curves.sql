select
    task,
    {{ unnested('curves') }}
from {{ ref('fit_risk') }}
