select {{ unnested('course') }}
from {{ ref('fit_programme_effects') }}
