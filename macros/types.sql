{# Strict casts from the reader's plain text. Left alone, engines take '01/02/03' and 'nan'. #}

{% macro as_date(text) -%}
    case when {{ matches(text, '[0-9]{4}-[0-9]{2}-[0-9]{2}') }} then try_cast({{ text }} as date) end
{%- endmacro %}


{# Exports write 9999-12-31 or 2999-12-31 for "not yet". MIMIC's shifted dates reach the 2210s. #}
{% macro unless_open(day) -%}
    case when year({{ day }}) < 2250 then {{ day }} end
{%- endmacro %}


{% macro as_money(text) -%}
    case
        when {{ matches(text, '-?[0-9]{1,13}([.][0-9]+)?') }} then try_cast({{ text }} as decimal(18, 2))
    end
{%- endmacro %}


{% macro as_number(text) -%}
    case
        when {{ matches(text, '-?[0-9]{1,30}([.][0-9]+)?') }} then try_cast({{ text }} as double)
    end
{%- endmacro %}


{# Free text in one spelling: lower case, single spaces. #}
{% macro as_name(text) -%}
    lower({{ replace_matches(text, '  +', ' ') }})
{%- endmacro %}


{#
    An ICD code without its dot; in other systems a dot may tell two codes apart. ICD-9 has `digits`
    before the dot, so one that passed through a number gets its zeros back (38.9 is 038.9), or
    loses the .0 that it gained (4019.0).
#}
{% macro as_code(text, system, digits=3) -%}
    {%- set plain = 'upper(' ~ replace_matches(text, '[ *+†-]', '') ~ ')' -%}
    {%- set whole = "split_part(" ~ plain ~ ", '.', 1)" -%}
    case
        when {{ system }} = 'icd9' and {{ matches(plain, '[0-9]{1,%d}([.][0-9]*)?' % (digits - 1)) }}
            then lpad({{ whole }}, {{ digits }}, '0') || split_part({{ plain }}, '.', 2)
        when {{ system }} = 'icd9' and {{ matches(plain, '[0-9]{%d,}[.]0' % (digits + 1)) }}
            then {{ whole }}
        when {{ system }} in ('icd9', 'icd10') then nullif(replace({{ plain }}, '.', ''), '')
        else upper({{ text }})
    end
{%- endmacro %}


{% macro money(amount) -%}
    cast({{ amount }} as decimal(18, 2))
{%- endmacro %}


{# A double as money. Through a decimal, so that its last bit cannot decide which way half a cent goes. #}
{% macro nearest_cent(amount) -%}
    {{ money('round(cast(' ~ amount ~ ' as decimal(24, 6)), 2)') }}
{%- endmacro %}


{# Null, never NaN or an error, when the whole is zero. #}
{% macro share(part, whole) -%}
    (cast({{ part }} as double) / nullif(cast({{ whole }} as double), 0))
{%- endmacro %}


{# Finding nothing means zero only where it would have been seen; elsewhere it is unknown. #}
{% macro if_observed(found, is_observed) -%}
    case when {{ is_observed }} then coalesce({{ found }}, 0) else nullif({{ found }}, 0) end
{%- endmacro %}


{# No rows means nothing was spent only if the input records such money at all; else it is unknown. #}
{% macro money_if(recorded, amount) -%}
    {{ money('case when ' ~ recorded ~ ' then coalesce(' ~ amount ~ ', 0) end') }}
{%- endmacro %}
