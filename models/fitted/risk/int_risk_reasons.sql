with factors as (
    select
        outcome,
        patient_id,
        as_of,
        {{ unnested('factors') }}
    from {{ ref('score_risk') }}
),

phrases as (
    select * from {{ ref('feature_phrases') }}
),

labels as (
    select * from {{ ref('int_feature_labels') }}
),

worded as (
    select
        factors.*,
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
        end as number
    from factors
    {{ join_feature_words('factors') }}
)

select
    outcome,
    patient_id,
    as_of,
    family,
    name,
    value,
    contribution,
    row_number() over (
        partition by outcome, patient_id, as_of order by contribution desc, family asc, name asc
    ) as rank,
    -- The name goes in last, so that braces in the user's text stay text.
    replace(replace(phrase, '{value}', number), '{name}', label) as reason
from worded
