with features as (
    select
        task,
        {{ unnested('importance') }}
    from {{ ref('fit_risk') }}
),

phrases as (
    select * from {{ ref('feature_phrases') }}
),

labels as (
    select * from {{ ref('int_feature_labels') }}
)

select
    features.task,
    features.family,
    features.name,
    replace(coalesce(phrases.label, '{name}'), '{name}', coalesce(labels.label, features.name))
        as label,
    features.importance
from features
{{ join_feature_words('features') }}
