{{ connector('synthea') }}

select
    patient as patient_id,
    {% for side, day in [('start', '-01-01'), ('end', '-12-31')] %}
        coalesce({{ side }}_date, left({{ side }}_year || '{{ day }}', 10)) as {{ side }}_date,
    {% endfor %}
    source_file,
    source_line,
    defect
from {{ raw_table('synthea', 'payer_transitions') }}
