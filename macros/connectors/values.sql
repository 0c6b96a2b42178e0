{# Connectors take the reader's text and give text. What is unreadable stays so, for staging to reject. #}

{# A code's meaning in the seed `codes`. A subquery, so that no edit to it can multiply rows. #}
{% macro look_up(code_list, code, codes) -%}
    (
        select min(listed.meaning) from {{ codes }} as listed
        where listed.code_list = '{{ code_list }}'
            and length({{ code }}) = length(listed.first_code)
            -- 3074F is not among 10004 to 36399.
            and (right({{ code }}, 1) > '9') = (right(listed.first_code, 1) > '9')
            and {{ code }} between listed.first_code and listed.last_code
    )
{%- endmacro %}


{# Restores the zeros that a spreadsheet takes from a code. `lpad` alone would cut a longer one. #}
{% macro padded(code, width) -%}
    lpad({{ code }}, cast(greatest(length({{ code }}), {{ width }}) as integer), '0')
{%- endmacro %}


{# The columns that `numbered` declares in sources.yml, as one list. #}
{% macro numbered(name, count) -%}
    [{% for n in range(1, count + 1) %}{{ name }}_{{ n }}{{ ', ' if not loop.last }}{% endfor %}]
{%- endmacro %}


{# The sum of amounts: missing if all are, and unreadable if one is. #}
{% macro add_money(amounts) -%}
    case
        when coalesce({{ amounts | join(', ') }}) is not null then coalesce(cast(
            {%- for amount in amounts %}
            {{ '+ ' if not loop.first }}case when {{ amount }} is null then 0 else {{ as_money(amount) }} end
            {%- endfor %}
        as varchar), '?')
    end
{%- endmacro %}


{# A small whole number, also as a spreadsheet writes it: 12.0. #}
{% macro as_count(text) -%}
    case when {{ matches(text, '[0-9]{1,4}([.]0+)?') }} then cast({{ text }} as integer) end
{%- endmacro %}
