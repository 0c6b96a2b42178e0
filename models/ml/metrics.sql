select
    task,
    {{ unnested('metrics') }}
from ({{ fitted_tasks() }}) as fitted
union all
select task, model, split, metric, value, low, high from {{ ref('score_history') }}
