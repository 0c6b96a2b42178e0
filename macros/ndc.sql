{#
    A National Drug Code in its 11 digits, 5-4-2. Hyphens show which part is short; without them the
    missing zeros are those that a spreadsheet took from the front. Anything else stays as written.
#}
{% macro as_ndc(text) -%}
    case
        when {{ matches(text, '[0-9]{1,5}-[0-9]{1,4}-[0-9]{1,2}') }} then
            {%- for width in [5, 4, 2] %}
            {{ '|| ' if not loop.first }}lpad(split_part({{ text }}, '-', {{ loop.index }}), {{ width }}, '0')
            {%- endfor %}
        when {{ matches(text, '[0-9]{7,10}') }} then lpad({{ text }}, 11, '0')
        else {{ text }}
    end
{%- endmacro %}
