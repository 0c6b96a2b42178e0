select {{ unnested('ratios') }}
from {{ ref('fit_patient_cost') }}
