{{ connector('fhir') }}

{% set codes = ref('fhir_codes') %}
{% set claim_codes = ref('claim_codes') %}

with encounters as (
    {{ fhir_resources(raw_table('fhir', 'Encounter'), 'Encounter', ref('fhir_references'), codes) }}
),

providers as (
    select * from {{ ref('fhir_providers') }}
),

categories as (
    select * from {{ ref('service_categories') }}
),

decoded as (
    select
        *,
        {{ fhir_meaning('class', '[class]', codes) }} as classed_as,
        {{ fhir_meaning('encounter_type', 'flatten(type)', codes) }} as typed_as,
        {{ fhir_meaning('under_way', '[status]', codes) }} as under_way,
        {{ fhir_meaning('admission', 'list_concat(priority, hospitalization.admitSource)', codes) }}
            as admission_type,
        {{ fhir_meaning('disposition', 'hospitalization.dischargeDisposition', codes) }}
            as disposition,
        {{ padded(
            first_where('hospitalization.dischargeDisposition', matches('it', '[0-9]{1,2}')), 2
        ) }} as billed_disposition,
        coalesce(
            {{ first_where(
                'participant', "list_has_any(flatten(it.type), ['PPRF', 'ATND'])"
            ) }}.individual,
            participant[1].individual
        ) as clinician,
        {{ fhir_day('period.start', bound='born') }} as first_day,
        -- Of a partial end, the day is unknown.
        case when length(period."end") not in (4, 7) then {{ fhir_day('period."end"') }} end
            as last_day
    from encounters
)

select
    decoded.id as visit_id,
    decoded.patient_id,
    coalesce(decoded.first_day, decoded.last_day) as start_date,
    case
        -- The two ends may be written in different time zones.
        when
            decoded.last_day < decoded.first_day
            and try_cast(decoded.period.start as timestamptz)
            <= try_cast(decoded.period."end" as timestamptz)
            then decoded.first_day
        -- With only a month for its start, the stay's length is unknown too.
        when length(decoded.period.start) in (4, 7) then null
        else decoded.last_day
    end as end_date,
    -- A US evening is the next morning in UTC, while a claim has the local day.
    coalesce({{ matches('decoded.period.start', '.*T0[0-9].*(Z|[+-]00:00)') }}, false)
        as may_be_a_day_late,
    coalesce(categories.setting, decoded.class) as setting,
    categories.service_category,
    coalesce(categories.is_stay, false) as is_stay,
    {{ fhir_provider('decoded.clinician', 'clinicians') }} as provider_id,
    {{ fhir_provider('decoded.serviceProvider', 'facilities') }} as facility_id,
    case when categories.is_stay then decoded.admission_type end as admission_type,
    coalesce(
        decoded.disposition,
        {{ look_up('discharge_disposition', 'decoded.billed_disposition', claim_codes) }},
        case when decoded.billed_disposition is not null then 'other' end,
        case when categories.is_stay and decoded.period."end" is null then decoded.under_way end
    ) as discharge_status,
    decoded.reasonCode as reasons,
    list_concat(
        decoded.diagnosis,
        list_transform(decoded.reasonReference, lambda it: { 'condition': it, 'rank': null })
    ) as conditions,
    decoded.source_file,
    decoded.source_line,
    coalesce(
        decoded.defect,
        case
            when decoded.class is null and categories.setting is null then 'class is missing'
            when categories.setting is null
                then 'class is unknown; map it under `values: {Encounter: {class: {IMP: [...]}}}`'
        end
    ) as defect
from decoded
left join categories on coalesce(decoded.typed_as, decoded.classed_as) = categories.service_category
left join providers as clinicians on decoded.clinician = clinicians.reference
left join providers as facilities on decoded.serviceProvider = facilities.reference
