{#
    The resources of one `type`, each with its `patient_id`, the patient's `born` and `died`, its
    `visit_id` if it `has_encounter`, and as `defect` why it does not count. `statuses` is a list.
#}
{% macro fhir_resources(rows, type, references, codes, has_encounter=false, statuses='[status]') %}
with placed as not materialized (
    select
        resources.*,
        {%- if type == 'Patient' %}
        resources.id as patient_id
        {%- else %}
        {{ fhir_id('Patient', 'resources.subject', 'patient') }} as patient_id,
        {%- if has_encounter %}
        nullif({{ fhir_id('Encounter', 'resources.encounter', 'visit') }}, '?') as visit_id,
        {%- endif %}
        patient.born,
        patient.died
        {%- endif %}
    from {{ rows }} as resources
    {%- if type != 'Patient' %}
    {{ fhir_join('Patient', 'resources.subject', 'patient', references) }}
    {%- endif %}
    {%- if has_encounter %}
    {{ fhir_join('Encounter', 'resources.encounter', 'visit', references) }}
    {%- endif %}
),

-- A resource may be sent many times. Its latest version counts, or else the last one sent.
versions as (
    select
        source_file,
        place,
        case
            when bool_or(status = 'deleted') over same_id then 'not final: deleted'
            when updated < max(updated) over same_id then 'not final: replaced'
            when row_number() over (
                partition by id, patient_id order by updated desc nulls last, source_file desc, place desc
            ) > 1 then 'repeated row'
        end as verdict
    from placed
    where status = 'deleted' or id in (select id from {{ rows }} group by id having count(*) > 1)
    window same_id as (partition by id)
)

select
    placed.* exclude (defect),
    coalesce(
        placed.defect, versions.verdict, 'not final: ' || {{ fhir_meaning(type, statuses, codes) }}
    ) as defect
from placed
left join versions on placed.source_file = versions.source_file and placed.place = versions.place
{% endmacro %}


{# Joins what a reference points to, as `alias`. `fhir_id` then gives its id. #}
{% macro fhir_join(type, reference, alias, references) -%}
    left join {{ references }} as {{ alias }}
        on {{ alias }}.resource_type = '{{ type }}' and {{ reference }} = {{ alias }}.reference
{%- endmacro %}

{# `?` where the reference is to another type, or by an identifier that no one resource has. #}
{% macro fhir_id(type, reference, alias) -%}
    case
        when {{ alias }}.id is not null then {{ alias }}.id
        when {{ reference }} like '{{ type }}/%' then substr({{ reference }}, {{ type | length + 2 }})
        when {{ reference }} like 'urn:uuid:%' then substr({{ reference }}, 10)
        when regexp_matches({{ reference }}, '[/?#]') then '?'
        else {{ reference }}
    end
{%- endmacro %}


{# What the seed makes of the first code in the list `given` that it knows. #}
{% macro fhir_meaning(code_list, given, codes) -%}
    (
        select arg_min(listed.meaning, list_position({{ fhir_lower(given) }}, listed.code))
        from {{ codes }} as listed
        where listed.code_list = '{{ code_list }}'
    )
{%- endmacro %}

{% macro fhir_lower(given) -%}
    list_transform({{ given }}, lambda written: lower(written))
{%- endmacro %}


{# The first of `items` that meets `test`, in which the item is `it`. #}
{% macro first_where(items, test) -%}
    list_filter({{ items }}, lambda it: {{ test }})[1]
{%- endmacro %}


{#
    The day as it was written, in its own time zone. A year or a month alone gives its first day,
    or with `last` its last, but never a day beyond `bound`.
#}
{% macro fhir_day(text, last=false, bound='null') -%}
    {%- set first = "try_cast(left(" ~ text ~ " || '-01-01', 10) as date)" -%}
    {%- set end = 'last_day(' ~ first ~ ' + to_months(if(length(' ~ text ~ ') = 4, 11, 0)))' -%}
    case
        when {{ matches(text, '[0-9]{4}-[0-9]{2}-[0-9]{2}([T ].*)?') }} then left({{ text }}, 10)
        when {{ matches(text, '[0-9]{4}(-(0[1-9]|1[0-2]))?') }} then cast(
            case
                when starts_with(cast({{ bound }} as varchar), {{ text }}) then cast({{ bound }} as date)
                else {{ end if last else first }}
            end as varchar
        )
        when {{ text }} is not null then '?'
    end
{%- endmacro %}

{# An event with a partial date takes its visit's, or else is known only once that period is over. #}
{% macro fhir_event_day(text) -%}
    case
        when length({{ text }}) > 7 or not has_visit then {{ fhir_day(text, true, 'died') }}
    end
{%- endmacro %}

{# `resources`, with `has_visit` and `visit_end` from the kept `encounters`. #}
{% macro fhir_in_visits(resources, encounters) %}
select
    events.*,
    visits.visit_id is not null as has_visit,
    coalesce(visits.end_date, visits.start_date) as visit_end
from {{ resources }} as events
left join {{ encounters }} as visits
    on visits.defect is null and events.visit_id = visits.visit_id and events.patient_id = visits.patient_id
{% endmacro %}


{# Our name for a code system, from its URL or OID. #}
{% macro fhir_system(url) -%}
    case
        {%- for name, pattern in {
            'icd10': 'icd-?10|113883[.]6[.](3|4|90)$', 'icd9': 'icd-?9|113883[.]6[.](2|42|103|104)$',
            'hcpcs': 'hcpcs|/cpt|113883[.]6[.](12|14|285)$', 'snomed': 'snomed|113883[.]6[.]96$',
            'ndc': '/ndc|113883[.]6[.]69$', 'rxnorm': 'rxnorm|113883[.]6[.]88$',
            'loinc': 'loinc|113883[.]6[.]1$', 'absent': 'data-absent-reason|nullflavor'
        }.items() %}
        when regexp_matches(lower({{ url }}), '{{ pattern }}') then '{{ name }}'
        {%- endfor %}
        else regexp_extract(rtrim({{ url }}, '/'), '[^/]*$')
    end
{%- endmacro %}

{# The codings that have a code, in our systems' names, and in the order that these are `preferred`. #}
{% macro fhir_codings(codings, preferred) -%}
    list_sort(list_filter(
        list_transform(
            list_transform({{ codings }}, lambda given: {
                'turn': list_position({{ codings }}, given),
                'system': {{ fhir_system('given.system') }},
                'code': nullif(trim(given.code), '')
            }),
            lambda named: {
                'preference': coalesce(list_position({{ preferred }}, named.system), 9) * 1000 + named.turn,
                'system': named.system,
                'code': named.code
            }
        ),
        lambda coded: coded.code is not null and coded.system is distinct from 'absent'
    ))
{%- endmacro %}

{# The words for a concept of the shape `named`. #}
{% macro fhir_name(concept) -%}
    coalesce({{ first_where(concept ~ '.coding', 'it.display is not null') }}.display, {{ concept }}.text)
{%- endmacro %}

{# A JSON number without its exponent. Other text stays, for staging to reject. #}
{% macro fhir_number(text) -%}
    case
        when {{ text }} ilike '%e%' then coalesce(cast(try_cast({{ text }} as decimal(38, 15)) as varchar), '?')
        else {{ text }}
    end
{%- endmacro %}

{# A clinician or facility: the NPI if known, and otherwise the id. `alias` is its row of fhir_providers. #}
{% macro fhir_provider(reference, alias) -%}
    coalesce(
        {{ alias }}.provider_id,
        case when {{ reference }} not like '#%' then regexp_extract({{ reference }}, '[^/:]*$') end
    )
{%- endmacro %}


{# The `rows` that were made of claims, each under its Encounter's id where it has one. #}
{% macro fhir_rehomed(rows, matches) %}
select billed.* replace (coalesce(matches.encounter_id, billed.visit_id) as visit_id)
from {{ rows }} as billed
left join {{ matches }} as matches
    on billed.patient_id = matches.patient_id and billed.visit_id = matches.claim_visit_id
{% endmacro %}
