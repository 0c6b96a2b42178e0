{#
    A row for each top factor of `scores` (outcome, patient_id, as_of, factors), in words that name
    the records behind it. The others are feature_phrases, int_feature_labels and
    int_reason_evidence.
#}
{% macro worded_reasons(scores, phrases, labels, evidence) %}
{%- set key = 'outcome, patient_id, as_of, rank' %}
with factors as (
    select outcome, patient_id, as_of, {{ unnested('factors') }}
    from {{ scores }}
),

worded as (
    select
        factors.*,
        row_number() over (
            partition by factors.outcome, factors.patient_id, factors.as_of
            order by factors.contribution desc, factors.family asc, factors.name asc
        ) as rank,
        coalesce(labels.label, factors.name) as label,
        coalesce(
            case
                when factors.value = 0 then phrases.if_zero
                when factors.value = 1 then phrases.if_one
            end,
            phrases.phrase,
            '{name}: {value}'
        ) as phrase,
        case phrases.number_style
            when 'percent' then {{ formatted('factors.value * 100', '.0f') }} || '%'
            when 'whole' then {{ formatted('factors.value', ',.0f') }}
            when 'change' then {{ formatted('factors.value', '+.4g') }}
            else {{ formatted('factors.value', '.6g') }}
        end as number,
        phrases.evidence,
        phrases.lead_in,
        phrases.most_named,
        case when factors.family = 'summary' then '' else factors.name end as evidence_name,
        {{ shift_period_end('factors.as_of', '-phrases.months_back') }} as since,
        case
            when phrases.feature like 'earlier%' then {{ shift_period_end('factors.as_of', -12) }}
            else factors.as_of
        end as last_day
    from factors
    {{ join_feature_words('factors', phrases, labels) }}
),

items as (
    select
        worded.outcome,
        worded.patient_id,
        worded.as_of,
        worded.rank,
        worded.most_named,
        concat_ws(' on ', records.item, cast(max(records.known_date) as string)) as dated,
        row_number() over (
            partition by worded.outcome, worded.patient_id, worded.as_of, worded.rank
            order by
                max(records.weight) desc, sum(records.times) desc, max(records.known_date) desc,
                records.item asc
        ) as place
    from {{ evidence }} as records
    inner join worded
        on records.patient_id = worded.patient_id
        and records.evidence = worded.evidence
        and records.name = worded.evidence_name
        and records.known_date > worded.since
        and records.known_date <= worded.last_day
    group by
        worded.outcome, worded.patient_id, worded.as_of, worded.rank, worded.most_named,
        records.item
),

named as (
    select {{ key }}, {{ joined_in_order('dated', ', ', 'place') }} as records
    from items
    where place <= most_named
    group by {{ key }}
)

select
    {{ key }},
    family,
    name,
    value,
    contribution,
    -- The name goes in last, so that braces in the user's text stay text.
    replace(replace(phrase, '{value}', number), '{name}', label)
    || coalesce(lead_in || ' ' || named.records, '') as reason
from worded
left join named using ({{ key }})
{% endmacro %}
