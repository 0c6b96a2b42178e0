select {{ unnested('attrition') }}
from {{ ref('fit_programme_effects') }}
