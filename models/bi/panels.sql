-- noqa: disable=ST07,RF02
-- Indirect standardisation: each member is expected to use what attributed members of the same
-- age, sex and number of conditions used in that year.
{% set least_members = 20 %}
{% set measures = {'cost': 'cost', 'admissions': 'admission'} %}
{% set stratum = 'year, age_band, sex, conditions' %}

with attribution as (
    select * from {{ ref('attribution') }}
),

member_months as (
    select * from {{ ref('member_months') }}
),

patient_years as (
    select * from {{ ref('patient_years') }}
),

months as (
    select distinct month_start from {{ ref('dim_date') }}
    where is_in_data
),

members as (
    select
        attribution.year,
        attribution.provider_id,
        monthly.age_band,
        monthly.sex,
        -- 0, 1, 2, 3 or 4, 5 or 6, and more. Without ICD codes everyone is alike in this.
        case
            when patient_years.elixhauser_count > 2
                then least(2 + (patient_years.elixhauser_count - 1) // 2, 5)
            else coalesce(patient_years.elixhauser_count, 0)
        end as conditions,
        {{ exact_sum('monthly.member_months') }} as member_months,
        sum(monthly.total_cost - monthly.uncovered_cost)
        + coalesce(sum(monthly.prescription_cost - monthly.uncovered_prescription_cost), 0) as cost,
        sum(monthly.admissions) as admissions
    from attribution
    inner join patient_years using (patient_id, year)
    inner join member_months as monthly
        on
            attribution.patient_id = monthly.patient_id
            and attribution.year = year(monthly.month_start)
    where monthly.month_start in (select months.month_start from months)
    group by
        attribution.patient_id, attribution.year, attribution.provider_id, monthly.age_band,
        monthly.sex, patient_years.elixhauser_count
),

rates as (
    select
        {% for column in measures %}
            {{ share('sum(' ~ column ~ ')', exact_sum('member_months')) }} as {{ column }}_rate,
        {% endfor %}
        {{ stratum }}
    from members
    group by {{ stratum }}
),

-- A panel's own spread would be too small whenever it happened to have no costly member.
strata as (
    select
        {% for column in measures %}
            {{ column }}_rate,
            {{ exact_sum('power(' ~ column ~ ' - ' ~ column ~ '_rate * member_months, 2)') }}
            / {{ exact_sum('member_months') }} * count(*) / greatest(count(*) - 1, 1)
                as {{ column }}_variance,
        {% endfor %}
        {{ stratum }}
    from members
    inner join rates using ({{ stratum }})
    group by {{ stratum }}, cost_rate, admissions_rate
),

panels as (
    select
        year,
        provider_id,
        {% for column in measures %}
            sum({{ column }}) as {{ column }},
            {{ exact_sum(column ~ '_rate * member_months') }} as expected_{{ column }},
            {{ share(
                exact_sum(column ~ '_variance * member_months'),
                exact_sum(column ~ '_rate * member_months')
            ) }} as {{ column }}_dispersion,
        {% endfor %}
        count(*) as members,
        {{ exact_sum('member_months') }} as member_months
    from members
    inner join strata using ({{ stratum }})
    group by year, provider_id
),

judged as (
    select
        -- Counts vary at least as much as Poisson's.
        * replace (greatest(admissions_dispersion, 1) as admissions_dispersion),
        -- A lone panel is its own yardstick.
        members >= {{ least_members }} and count(*) over (partition by year) > 1 as can_compare
    from panels
)

select
    year,
    provider_id,
    members,
    member_months,
    {{ money('cost') }} as cost,
    {{ nearest_cent('expected_cost') }} as expected_cost,
    {% for column, name in measures.items() %}
        {% set expected = 'if(can_compare, expected_' ~ column ~ ', null)' %}
        {{ share(column, expected) }} as {{ name }}_ratio,
        {{ ratio_limit('low', column, expected, column ~ '_dispersion') }} as {{ name }}_ratio_low,
        {{ ratio_limit('high', column, expected, column ~ '_dispersion') }}
            as {{ name }}_ratio_high,
    {% endfor %}
    cast(admissions as bigint) as admissions,
    expected_admissions
from judged
order by year, provider_id
