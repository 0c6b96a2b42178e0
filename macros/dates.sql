{# Whole years lived. Engines' own year differences count calendar boundaries instead. #}
{% macro age_on(birth_date, day) -%}
    cast(
        year({{ day }}) - year({{ birth_date }})
        - case
            when month({{ day }}) * 100 + day({{ day }})
                < month({{ birth_date }}) * 100 + day({{ birth_date }}) then 1
            else 0
        end
        as integer
    )
{%- endmacro %}


{# Moves the day after `last_day` and steps back, so that a month's end stays a month's end. #}
{% macro shift_period_end(last_day, months) -%}
    {{ add_days(add_months(add_days(last_day, 1), months), -1) }}
{%- endmacro %}


{# Days that a span shares with a period, both ends included; for spans known to touch it. #}
{% macro days_shared(span_start, span_end, period_start, period_end) -%}
    ({{ days_between(
        'greatest(' ~ span_start ~ ', ' ~ period_start ~ ')',
        'least(' ~ span_end ~ ', ' ~ period_end ~ ')'
    ) }} + 1)
{%- endmacro %}


{% macro month_of(day) -%}
    make_date(year({{ day }}), month({{ day }}), 1)
{%- endmacro %}


{# Calendar months, whatever the days. #}
{% macro months_apart(earlier, later) -%}
    (12 * (year({{ later }}) - year({{ earlier }})) + month({{ later }}) - month({{ earlier }}))
{%- endmacro %}
