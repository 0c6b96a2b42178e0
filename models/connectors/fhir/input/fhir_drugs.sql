{{ connector('fhir') }}

{% set references = ref('fhir_references') %}
{% set codes = ref('fhir_codes') %}

-- Requests and dispenses, each with its drug.
with requests as (
    {{ fhir_resources(
        raw_table('fhir', 'MedicationRequest'), 'MedicationRequest', references, codes,
        has_encounter=true,
        statuses="[status, intent, if(doNotPerform = 'true', 'do-not-perform', null)]"
    ) }}
),

dispenses as (
    {{ fhir_resources(
        raw_table('fhir', 'MedicationDispense'), 'MedicationDispense', references, codes,
        has_encounter=true
    ) }}
),

medications as (
    select
        id,
        arg_max(code, (updated is not null, updated, source_file, place)) as code
    from {{ raw_table('fhir', 'Medication') }}
    group by id
),

together as (
    select *, false as is_fill, authoredOn as written from requests
    union all by name
    select *, true as is_fill, coalesce(whenHandedOver, whenPrepared) as written from dispenses
),

events as (
    {{ fhir_in_visits('together', ref('fhir_encounters')) }}
),

named as (
    select
        events.*,
        case
            when events.medicationReference is null then events.medicationCodeableConcept
            when events.medicationReference like '#%'
                then
                    {{ first_where(
                        'events.contained', "'#' || it.id = events.medicationReference"
                    ) }}.code
            else medications.code
        end as drug,
        {{ fhir_id('MedicationRequest', 'events.authorizingPrescription[1]', 'request') }}
            as request_id
    from events
    {{ fhir_join('MedicationRequest', 'events.authorizingPrescription[1]', 'request', references) }}
    {{ fhir_join('Medication', 'events.medicationReference', 'target', references) }}
    left join medications
        on {{ fhir_id('Medication', 'events.medicationReference', 'target') }} = medications.id
),

coded as (
    select
        *,
        {{ fhir_codings('drug.coding', ['ndc', 'rxnorm']) }} as codings
    from named
)

select
    id,
    is_fill,
    request_id,
    visit_id,
    patient_id,
    {{ fhir_event_day('written') }} as date,
    {{ as_ndc(first_where('codings', "it.system = 'ndc'") ~ '.code') }} as ndc,
    {{ first_where('codings', "it.system = 'rxnorm'") }}.code as rxnorm,
    coalesce(
        {{ fhir_name('drug') }},
        medicationName,
        case when ndc is null then coalesce(codings[1].system || ' ', '') || codings[1].code end
    ) as product,
    {{ fhir_number('quantity.value') }} as quantity,
    cast(
        {{ as_number('daysSupply.value') }}
        * case daysSupply.code when 'wk' then 7 when 'mo' then 30 else 1 end as varchar
    ) as days_supply,
    source_file,
    source_line,
    coalesce(
        defect,
        case
            when medicationReference is not null and product is null and ndc is null
                then 'its Medication is not in the export'
        end
    ) as defect
from coded
