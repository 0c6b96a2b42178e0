{# Strict casts from the reader's plain text. Left alone, engines take '01/02/03' and 'nan'. #}

{% macro as_date(text) -%}
    case when {{ matches(text, '[0-9]{4}-[0-9]{2}-[0-9]{2}') }} then try_cast({{ text }} as date) end
{%- endmacro %}


{# Exports write 9999-12-31 for "not yet". #}
{% macro unless_open(day) -%}
    case when year({{ day }}) < 9999 then {{ day }} end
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


{# The dot in an ICD code is decoration; in other systems it may tell two codes apart. #}
{% macro as_code(text, system) -%}
    case
        when {{ system }} in ('icd9', 'icd10')
            then nullif(upper({{ replace_matches(text, '[. *+†-]', '') }}), '')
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


{# No rows means nothing was spent only if the input records such money at all; else it is unknown. #}
{% macro money_if(recorded, amount) -%}
    {{ money('case when ' ~ recorded ~ ' then coalesce(' ~ amount ~ ', 0) end') }}
{%- endmacro %}
