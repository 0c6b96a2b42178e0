{# Whether the chosen layout supplies claim lines, of which models/claims makes `claim_tables`. #}
{% macro has_claims() %}
    {{- return('claim_lines' in var('connectors', {})[var('format', 'native')] | default([])) -}}
{% endmacro %}

{% macro claim_tables() %}
    {{- return(['visits', 'diagnoses', 'surgeries', 'charges', 'prescriptions']) -}}
{% endmacro %}


{# The first line of each model in models/claims. #}
{% macro claims_model(materialized=none) -%}
    {%- if materialized -%}
        {{- config(materialized=materialized) -}}
    {%- endif -%}
    {{- config(
        enabled=has_claims(), schema='input',
        persist_docs={'relation': false, 'columns': false}
    ) -}}
{%- endmacro %}


{# The claim-line contract, from a connector's `lines`; see docs/claims.md. What it leaves out is null. #}
{% macro claim_line_contract(lines) %}
    {%- set columns = {
        'varchar': [
            'claim_id', 'line_number', 'patient_id', 'data_source', 'claim_type', 'claim_status',
            'frequency', 'original_claim_id', 'paid_date', 'start_date', 'end_date',
            'line_start_date', 'line_end_date', 'admission_date', 'discharge_date', 'admit_type',
            'discharge_disposition', 'bill_type', 'place_of_service', 'revenue_code', 'hcpcs_code',
            'provider_id', 'specialty', 'facility_id', 'certification_number', 'amount',
            'patient_amount', 'diagnosis_system', 'procedure_system', 'ndc', 'drug_name',
            'quantity', 'days_supply', 'source_file', 'defect'
        ],
        'varchar[]': ['diagnosis_codes', 'poa_flags', 'procedure_codes'],
        'boolean': ['is_claim_total', 'is_final'],
    } -%}
    {%- set present = adapter.get_columns_in_relation(lines) | map(attribute='name') | list -%}
select
    {%- for type, names in columns.items() %}{% for name in names %}
    cast({{ name if name in present else 'null' }} as {{ type }}) as {{ name }},
    {%- endfor %}{% endfor %}
    source_line
from {{ lines }}
{% endmacro %}


{# Where an extract names its `data_source`, ids are unique only within one. #}
{% macro source_key(id) -%}
    (coalesce(data_source || ':', '') || {{ id }})
{%- endmacro %}


{# What the plan and the patient paid. Sources fill the allowed amount for only some kinds of claim. #}
{% macro paid_in_all(paid, allowed, patient_parts) -%}
    case
        when {{ paid }} is null and {{ allowed }} is not null then {{ allowed }}
        else {{ add_money([paid] + patient_parts) }}
    end
{%- endmacro %}


{# Whether version `a` of a claim came before `b`. Without paid dates, claim numbers rise with time. #}
{% macro came_before(a, b) -%}
    case
        when {{ a }}.paid_date <> {{ b }}.paid_date then {{ a }}.paid_date < {{ b }}.paid_date
        else {{ a }}.turn < {{ b }}.turn
    end
{%- endmacro %}


{# Joins each line to its claim, as `claims`. A line with a defect finds none, and staging settles it by that. #}
{% macro join_claims(claims) -%}
    left join {{ claims }} as claims
        on lines.claim_id = claims.claim_id
        and lines.patient_id = claims.patient_id
        and lines.claim_defect is null
        and claims.defect is null
{%- endmacro %}


{#
    Each visit's codes, once. `coded` has a row per final line and list of `codes`, with their
    `system` and `flags`. Only the claim that leads a visit ranks and flags its codes, so that a
    stay's main diagnosis is the hospital's. `implied_system` may use `code` and `start_date`.
#}
{% macro codes_of_claims(coded, claims, implied_system) %}
select
    visit_id,
    patient_id,
    date,
    coalesce(stated_system, {{ implied_system }}) as system,
    code,
    min(case when is_lead then place end) as rank,
    arg_min(nullif(flag, ''), place) filter (is_lead) as present_on_admission,
    min(first_line)[1] as source_file,
    min(first_line)[2] as source_line,
    defect
from (
    select
        claims.visit_id,
        claims.is_lead,
        claims.start_date,
        claims.known_date as date,
        lines.patient_id,
        lines.system as stated_system,
        lines.first_line,
        lines.claim_defect as defect,
        unnest(lines.codes) as code,
        unnest(lines.flags) as flag,
        generate_subscripts(lines.codes, 1) as place
    from (
        -- Most of a claim's lines repeat its codes.
        select
            claim_id, patient_id, claim_defect, system, codes, flags,
            min((source_file, source_line)) as first_line
        from {{ coded }}
        where len(codes) > 0 and not coalesce(claim_defect like 'not final: %', false)
        group by all
    ) as lines
    {{ join_claims(claims) }}
) as listed
where code <> ''
group by all
{% endmacro %}
