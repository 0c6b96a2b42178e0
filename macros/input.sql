{# The input contract: every layout arrives at these tables and columns, all of them text. #}
{% macro input_columns() %}
    {% set event = ['visit_id', 'patient_id', 'date'] %}
    {{ return({
        'patients': ['patient_id', 'birth_date', 'sex', 'death_date'],
        'coverage': [
            'patient_id', 'start_date', 'end_date', 'payer', 'plan', 'dual_status',
            'original_entitlement'
        ],
        'visits': [
            'visit_id', 'patient_id', 'start_date', 'end_date', 'setting', 'specialty',
            'provider_id', 'facility_id', 'admission_type', 'discharge_status', 'service_category'
        ],
        'diagnoses': event + ['code', 'system', 'rank', 'present_on_admission'],
        'surgeries': event + ['code', 'system', 'is_operation'],
        'charges': event + ['charge_id', 'category', 'code', 'amount', 'patient_amount', 'paid_date'],
        'prescriptions': event + [
            'product', 'substance', 'drug_group', 'ndc', 'days_supply', 'quantity', 'price', 'copay',
            'filled'
        ],
        'measurements': event + ['name', 'value', 'unit'],
        'enrolments': ['patient_id', 'start_date', 'programme', 'arm'],
    }) }}
{% endmacro %}


{# A loaded table. The ref makes dbt read the files first. #}
{% macro raw_table(layout, name) -%}
    {%- do ref('input_files') -%}
    {{- return(source(layout, name)) -}}
{%- endmacro %}


{# One table of the contract, from the chosen layout. What its connector leaves out is null. #}
{% macro input_table(name) %}
    {%- set layout = var('format', 'native') -%}
    {%- set connectors = var('connectors', {}) -%}
    {%- set is_own = layout not in connectors or name in connectors[layout] -%}
    {%- set is_claimed = has_claims() and name in claim_tables() -%}
    {%- set supplied = is_own or is_claimed -%}
    {%- if layout not in connectors -%}
        {%- set rows = raw_table('native', name) -%}
    {%- elif is_claimed and not is_own -%}
        {%- set rows = ref('claim_' ~ name) -%}
    {%- else -%}
        {%- set rows = ref(layout ~ '_' ~ (name if supplied else 'patients')) -%}
    {%- endif -%}
    {%- set present = adapter.get_columns_in_relation(rows) | map(attribute='name') | list -%}
select
    {%- for column in input_columns()[name] + ['source_file', 'defect'] %}
    cast({{ column if column in present else 'null' }} as string) as {{ column }},
    {%- endfor %}
    source_line
from {{ rows }}
{% if not supplied %}where false{% endif %}
{% endmacro %}


{# What the chosen connector has to tell the user, as one more branch of a union. #}
{% macro connector_notices() %}
    {%- set layout = var('format', 'native') -%}
    {%- set connectors = var('connectors', {}) -%}
    {%- if layout in connectors and 'notices' in connectors[layout] %}
    union all
    select topic, source_table, subject, row_count from {{ ref(layout ~ '_notices') }}
    {%- endif %}
    {%- if has_claims() %}
    union all
    select topic, source_table, subject, row_count from {{ ref('claim_notices') }}
    {%- endif %}
{% endmacro %}
