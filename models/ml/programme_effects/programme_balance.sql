select {{ unnested('balance') }}
from {{ ref('fit_programme_effects') }}
