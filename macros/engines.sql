{# Everything that DuckDB and Spark spell differently. Patterns avoid backslashes, which Spark unescapes. #}

{% macro matches(text, pattern) -%}
    {{ return(adapter.dispatch('matches', 'wardhouse')(text, pattern)) }}
{%- endmacro %}

{% macro duckdb__matches(text, pattern) -%}
    regexp_full_match({{ text }}, '{{ pattern }}')
{%- endmacro %}

{% macro spark__matches(text, pattern) -%}
    ({{ text }} rlike '^(?:{{ pattern }})$')
{%- endmacro %}


{% macro replace_matches(text, pattern, replacement) -%}
    {{ return(adapter.dispatch('replace_matches', 'wardhouse')(text, pattern, replacement)) }}
{%- endmacro %}

{% macro duckdb__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, '{{ pattern }}', '{{ replacement }}', 'g')
{%- endmacro %}

{% macro spark__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, '{{ pattern }}', '{{ replacement }}')
{%- endmacro %}


{% macro days_between(earlier, later) -%}
    {{ return(adapter.dispatch('days_between', 'wardhouse')(earlier, later)) }}
{%- endmacro %}

{% macro duckdb__days_between(earlier, later) -%}
    (({{ later }}) - ({{ earlier }}))
{%- endmacro %}

{% macro spark__days_between(earlier, later) -%}
    cast(datediff({{ later }}, {{ earlier }}) as bigint)
{%- endmacro %}


{% macro add_days(day, days) -%}
    (({{ day }}) + cast({{ days }} as integer))
{%- endmacro %}


{% macro add_months(day, months) -%}
    {{ return(adapter.dispatch('add_months', 'wardhouse')(day, months)) }}
{%- endmacro %}

{% macro duckdb__add_months(day, months) -%}
    cast(({{ day }}) + to_months(cast({{ months }} as integer)) as date)
{%- endmacro %}

{% macro spark__add_months(day, months) -%}
    add_months({{ day }}, {{ months }})
{%- endmacro %}


{# A row for each struct of a list, and a column for each field. #}
{% macro unnested(structs) -%}
    {{ return(adapter.dispatch('unnested', 'wardhouse')(structs)) }}
{%- endmacro %}

{% macro duckdb__unnested(structs) -%}
    unnest({{ structs }}, recursive := true)
{%- endmacro %}

{% macro spark__unnested(structs) -%}
    inline({{ structs }})
{%- endmacro %}


{% macro joined_in_order(text, separator, position) -%}
    {{ return(adapter.dispatch('joined_in_order', 'wardhouse')(text, separator, position)) }}
{%- endmacro %}

{% macro duckdb__joined_in_order(text, separator, position) -%}
    string_agg({{ text }}, '{{ separator }}' order by {{ position }})
{%- endmacro %}

{% macro spark__joined_in_order(text, separator, position) -%}
    listagg({{ text }}, '{{ separator }}') within group (order by {{ position }})
{%- endmacro %}


{% macro joined_lines(texts) -%}
    {{ return(adapter.dispatch('joined_lines', 'wardhouse')(texts)) }}
{%- endmacro %}

{% macro duckdb__joined_lines(texts) -%}
    array_to_string({{ texts }}, chr(10))
{%- endmacro %}

{% macro spark__joined_lines(texts) -%}
    array_join({{ texts }}, chr(10))
{%- endmacro %}


{# A double as text. `style` is as in Python, and ends in `.0f` or `g`. #}
{% macro formatted(number, style) -%}
    {{ return(adapter.dispatch('formatted', 'wardhouse')(number, style)) }}
{%- endmacro %}

{% macro duckdb__formatted(number, style) -%}
    format('{{ "{:" ~ style ~ "}" }}', {{ number }})
{%- endmacro %}

{% macro spark__formatted(number, style) -%}
    {#- Java rounds halves up, and its `g` keeps the zeros at the end. -#}
    {%- if style.endswith('.0f') -%}
        format_string('%{{ style }}', bround({{ number }}))
    {%- else -%}
        regexp_replace(format_string('%{{ style }}', {{ number }}), '([.][0-9]*[1-9])0+(?=e|$)|[.]0+(?=e|$)', '$1')
    {%- endif -%}
{%- endmacro %}


{# 64 bits. The engines give different numbers, so it may narrow a search and decide nothing. #}
{% macro hash_of(columns) -%}
    {{ return(adapter.dispatch('hash_of', 'wardhouse')(columns)) }}
{%- endmacro %}

{% macro duckdb__hash_of(columns) -%}
    hash({{ columns | join(', ') }})
{%- endmacro %}

{% macro spark__hash_of(columns) -%}
    xxhash64({{ columns | join(', ') }})
{%- endmacro %}


{# A number from 0 to below 1 that depends on the text alone, and is the same on both engines. #}
{% macro random_fraction(text) -%}
    (cast({{ adapter.dispatch('from_hex', 'wardhouse')('substr(md5(' ~ text ~ '), 1, 8)') }} as double) / 4294967296)
{%- endmacro %}

{% macro duckdb__from_hex(digits) -%}
    cast('0x' || {{ digits }} as bigint)
{%- endmacro %}

{% macro spark__from_hex(digits) -%}
    conv({{ digits }}, 16, 10)
{%- endmacro %}
