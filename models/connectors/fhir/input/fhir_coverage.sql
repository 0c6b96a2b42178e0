{{ connector('fhir') }}

{# Blue Button calls cover that has ended `cancelled`. Elsewhere that is cover which never held. #}
{% set status %}
[if(status = 'cancelled' and period."end" is not null and id like 'part-_-%', null, status)]
{% endset %}

with coverage as (
    {{ fhir_resources(
        raw_table('fhir', 'Coverage'), 'Coverage', ref('fhir_references'), ref('fhir_codes'),
        statuses=status
    ) }}
),

providers as (
    select * from {{ ref('fhir_providers') }}
),

export as (
    select min({{ as_date('start_date') }}) as first_day from {{ ref('fhir_visits') }}
    where defect is null
)

select
    coverage.patient_id,
    {{ fhir_day('coverage.period."end"', last=true) }} as end_date,
    coalesce(
        {{ fhir_day('coverage.period.start') }},
        least(cast(cast(date_trunc('month', export.first_day) as date) as varchar), end_date)
    ) as start_date,
    coverage.period.start is null as lacks_start,
    coalesce(
        providers.name,
        coverage.payor[1].name,
        case when coverage.id like 'part-_-%' then 'Medicare' end,
        case
            when coverage.payor[1].reference like 'Organization/%'
                then substr(coverage.payor[1].reference, 14)
        end
    ) as payer,
    coverage.plan,
    coverage.source_file,
    coverage.source_line,
    coverage.defect
from coverage
cross join export
left join providers on coverage.payor[1].reference = providers.reference
