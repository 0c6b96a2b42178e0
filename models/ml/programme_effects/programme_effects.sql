select {{ unnested('effects') }}
from {{ ref('fit_programme_effects') }}
