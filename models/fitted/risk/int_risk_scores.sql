{# Each tier reaches down to this share of the patients. #}
{% set tiers = {'very high': 0.01, 'high': 0.05, 'raised': 0.2} %}
{% set orders = {'risk': 'probability', 'list': 'probability_non_birth'} %}
{# Rounded first, since 0.07 * 100 is a little over 7. #}
{% set places = 'ceil(round(fits.capacity_share * ranked.scored, 6))' %}

with scores as (
    select * from {{ ref('score_risk') }}
),

fits as (
    select * from {{ ref('fit_risk') }}
),

examples as (
    select * from {{ ref('int_risk_examples') }}
),

outcomes as (
    select * from {{ ref('input_outcomes') }}
),

reasons as (
    select
        outcome,
        patient_id,
        as_of,
        {{ joined_in_order('reason', '; ', 'rank') }} as reasons
    from {{ ref('int_risk_reasons') }}
    group by outcome, patient_id, as_of
),

-- Equal risks take their ranks in a fixed order, so that a capacity is met exactly. They share a
-- percentile, and the lower tier.
ranked as (
    select
        scores.outcome,
        scores.patient_id,
        scores.as_of,
        scores.probability,
        scores.probability_non_birth,
        {% for order, chance in orders.items() %}
            row_number() over (
                partition by scores.outcome
                order by
                    scores.{{ chance }} desc, examples.year_end asc, examples.person_key asc,
                    scores.as_of asc
            ) as {{ order }}_rank,
            count(*) over (partition by scores.outcome order by scores.{{ chance }} desc)
                as {{ order }}_at_least_as_high,
        {% endfor %}
        rank() over (partition by scores.outcome order by scores.probability desc) - 1 as higher,
        count(*) over (partition by scores.outcome) as scored
    from scores
    inner join examples
        on
            scores.outcome = examples.outcome
            and scores.patient_id = examples.patient_id
            and scores.as_of = examples.as_of
)

select
    ranked.outcome,
    ranked.patient_id,
    ranked.as_of,
    ranked.probability,
    ranked.probability_non_birth,
    coalesce(ranked.probability >= fits.threshold, ranked.risk_rank <= {{ places }})
        as is_high_risk,
    ranked.list_rank <= {{ places }} as is_listed,
    cast(ranked.list_rank as bigint) as list_rank,
    cast(ranked.risk_rank as bigint) as risk_rank,
    cast(100 * (ranked.scored - ranked.higher) as double) / ranked.scored as percentile,
    {% for order, column in {'risk': 'tier', 'list': 'list_tier'}.items() %}
        case
            {% for tier, share in tiers.items() %}
                when ranked.{{ order }}_at_least_as_high <= ceil({{ share }} * ranked.scored)
                    then '{{ tier }}'
            {% endfor %}
            else 'usual'
        end as {{ column }},
    {% endfor %}
    fits.model,
    outcomes.horizon_months,
    outcomes.is_at_discharge,
    coalesce(reasons.reasons, 'nothing recorded raises the risk much') as reasons
from ranked
inner join fits on ranked.outcome = fits.task
inner join outcomes on ranked.outcome = outcomes.outcome
left join reasons
    on
        ranked.outcome = reasons.outcome
        and ranked.patient_id = reasons.patient_id
        and ranked.as_of = reasons.as_of
