{# Fails for each key that is repeated or has a null part, but for the parts in `nullable`. #}
{% test unique_key(model, columns, nullable=[]) %}
{{ repeated_values(model, columns + nullable) }}
union all
select {{ (columns + nullable) | join(', ') }}, 1
from {{ model }}
where {{ columns | join(' is null or ') }} is null
{% endtest %}
