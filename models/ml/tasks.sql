select
    task,
    status,
    message,
    nullif({{ joined_lines('warnings') }}, '') as warnings
from {{ ref('fitted_tasks') }}
where status is not null
