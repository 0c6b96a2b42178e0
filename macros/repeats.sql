{#
    The hashes of `columns` that several of `rows` share. Few rows repeat, and finding them by a
    number, then comparing only those, is several times faster than sorting or grouping them all.
#}
{% macro shared_hashes(rows, columns) -%}
    select {{ hash_of(columns) }} as shared_hash
    from {{ rows }}
    group by {{ hash_of(columns) }}
    having count(*) > 1
{%- endmacro %}


{# One row for each value of `columns` that several of `rows` have, with their `row_count`. #}
{% macro repeated_values(rows, columns) -%}
    select {{ columns | join(', ') }}, count(*) as row_count
    from {{ rows }}
    where {{ hash_of(columns) }} in ({{ shared_hashes(rows, columns) }})
    group by {{ columns | join(', ') }}
    having count(*) > 1
{%- endmacro %}
