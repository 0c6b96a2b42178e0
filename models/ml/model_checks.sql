select
    task, quantity, dimension, subgroup, status, message, patients, observed, expected, low, high,
    p_at_least, p_at_most, adjusted_p
from {{ ref('run_model_checks') }}
