{# Joins the `phrases` and `labels` that put each (family, name) of `features` into words. #}
{% macro join_feature_words(features, phrases='phrases', labels='labels') -%}
left join {{ phrases }} as phrases
    on phrases.feature = case
        when {{ features }}.family = 'summary' then {{ features }}.name
        else {{ features }}.family
    end
left join {{ labels }} as labels
    on labels.name = case
        when {{ features }}.family = 'surgery' then 'procedure:' || {{ features }}.name
        when {{ features }}.family like '%diagnosis%' or {{ features }}.family = 'comorbidity'
            then {{ features }}.name
    end
{%- endmacro %}


{% macro measurement_name(measurements) -%}
    {{ measurements }}.name
    || case when {{ measurements }}.unit = '' then '' else ' [' || {{ measurements }}.unit || ']' end
{%- endmacro %}
