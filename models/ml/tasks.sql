select
    task,
    status,
    message,
    nullif({{ joined_lines('warnings') }}, '') as warnings
from ({{ fitted_tasks() }}) as fitted
