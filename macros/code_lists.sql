{# Only ICD codes nest, so only there does a listed code stand for all that start with it. #}
{% macro is_listed(codes, lists) -%}
    coalesce({{ lists }}.system, {{ codes }}.system) = {{ codes }}.system
    and {{ lists }}.code = case
        when {{ codes }}.system like 'icd%'
            then substr(replace({{ codes }}.code, '.', ''), 1, length({{ lists }}.code))
        else replace({{ codes }}.code, '.', '')
    end
{%- endmacro %}


{# A bill line does not name its code system, so it is taken to be CPT or HCPCS, with any modifier. #}
{% macro is_billed(charges, lists) -%}
    {{ replace_matches(charges ~ '.code', '(?:[-: ]+[0-9A-Z]{2})+$', '') }} = {{ lists }}.code
    and coalesce({{ lists }}.system, 'hcpcs') = 'hcpcs'
    and {{ charges }}.amount >= 0
{%- endmacro %}
