select
    task,
    model,
    first_as_of,
    last_as_of,
    training_rows,
    training_events,
    threshold,
    is_miss_limit_promised,
    features,
    settings,
    versions,
    artifact
from {{ ref('fitted_tasks') }}
where artifact is not null
