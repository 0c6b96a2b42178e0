select
    task,
    {{ unnested('metrics') }}
from {{ ref('fitted_tasks') }}
union all
select task, model, split, metric, value, low, high from {{ ref('score_history') }}
