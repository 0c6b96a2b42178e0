{{ connector('omop') }}

{% set domains = {
    'visit': ('visit_occurrence', 'null', 'visit'),
    'visit detail': ('visit_detail', 'null', 'visit'),
    'condition': ('condition_occurrence', 'condition_start_date', 'other'),
    'procedure': ('procedure_occurrence', 'procedure_date', 'procedures'),
    'drug': ('drug_exposure', 'drug_exposure_start_date', 'drugs'),
    'device': ('device_exposure', 'device_exposure_start_date', 'materials'),
    'measurement': ('measurement', 'measurement_date', 'tests'),
    'observation': ('observation', 'observation_date', 'other'),
} %}

with claim_codes as (
    select * from {{ ref('claim_codes') }}
),

costs as (
    select
        *,
        replace(lower(cost_domain_id), '_', ' ') as domain,
        nullif(currency_concept_id, '0') as currency,
        {{ padded('revenue_code_source_value', 4) }} as revenue_code,
        coalesce(paid_by_patient, {{ add_money([
            'paid_patient_copay', 'paid_patient_coinsurance', 'paid_patient_deductible'
        ]) }}) as patient_part,
        coalesce(
            total_paid,
            case
                when paid_by_payer is not null
                    then {{ add_money(['paid_by_payer', 'paid_by_primary', 'patient_part']) }}
            end,
            amount_allowed,
            total_cost,
            {{ add_money(['paid_by_primary', 'patient_part']) }}
        ) as paid
    from {{ raw_table('omop', 'cost') }}
),

-- List prices are several times what is paid, so they are used only where there is nothing else.
priced as (
    select
        * exclude (defect),
        case when count(paid) over () = 0 then total_charge else paid end as amount,
        {{ defect_by_key(
            'cost_id', ['paid', 'total_charge', 'patient_part', 'domain', 'cost_event_id']
        ) }} as defect
    from costs
),

main_currency as (
    select currency from costs
    where currency is not null
    group by currency
    order by count(*) desc, currency asc
    limit 1
),

-- Each domain numbers its events on its own.
events as (
    {% for domain, (table, date, category) in domains.items() %}
        select
            '{{ domain }}' as domain,
            {{ table }}_id as event_id,
            visit_occurrence_id as visit_id,
            person_id as patient_id,
            cast({{ date }} as varchar) as date,
            '{{ category }}' as category,
            source_file
        from {{ raw_table('omop', table) }}
        where
            defect is null
            and {{ table }}_id in (
                select costs.cost_event_id from costs
                where costs.domain = '{{ domain }}'
            )
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

single_events as (
    select
        *,
        count(distinct patient_id) over (partition by domain, event_id) as patient_count
    from events
    qualify row_number() over (
        partition by domain, event_id
        order by source_file desc, date desc, patient_id desc, visit_id desc
    ) = 1
)

select
    priced.cost_id as charge_id,
    priced.domain,
    priced.cost_event_id as event_id,
    events.visit_id,
    events.patient_id,
    events.date,
    coalesce(
        {{ look_up('revenue_category', 'priced.revenue_code', 'claim_codes') }}, events.category
    ) as category,
    priced.amount,
    priced.patient_part as patient_amount,
    priced.source_file,
    priced.source_line,
    case
        when priced.defect is not null then priced.defect
        when events.event_id is null then 'unknown event'
        when events.patient_count > 1 then 'several patients have an event with this id'
        when priced.currency <> (select main_currency.currency from main_currency)
            then 'in another currency than most costs'
        {{ when_unreadable('amount', 'priced.amount', as_money('priced.amount')) }}
        {{ when_unreadable(
            'paid_by_patient', 'priced.patient_part', as_money('priced.patient_part')
        ) }}
    end as defect
from priced
left join single_events as events
    on priced.domain = events.domain and priced.cost_event_id = events.event_id
