{{ connector('fhir') }}

{% set references = ref('fhir_references') %}
{% set type = 'ExplanationOfBenefit' %}

-- One row for each ExplanationOfBenefit, with all but its items and its money.
with resources as (
    {{ fhir_resources(
        raw_table('fhir', type), type, references, ref('fhir_codes'), statuses='[status, use]'
    ) }}
),

providers as (
    select * from {{ ref('fhir_providers') }}
),

encounters as (
    select * from {{ ref('fhir_encounters') }}
),

{% set info = {
    'bill': 'typeofbill', 'stay': 'admissionperiod', 'priority': 'admtype',
    'discharge': 'discharge-status', 'supply': 'dayssupply'
} %}
picked as (
    select
        *,
        {% for name, category in info.items() %}
            {{ first_where('supportingInfo', "list_contains(it.category, '" ~ category ~ "')") }}
                as {{ name }},
        {% endfor %}
        {{ first_where('facility.extension', "it.url like '%/clm_fac_type_cd'") }}.valueCoding
        || {{ first_where('extension', "it.url like '%/clm_srvc_clsfctn_type_cd'") }}.valueCoding
            as bill_class,
        {{ fhir_lower('list_transform(type, lambda it: it.code)') }} as forms,
        lower({{ first_where('type', "it.system like '%/eob-type'") }}.code) as medicare_form,
        {{ first_where('contained', "'#' || it.id = provider") }}.identifier as own_numbers,
        {{ first_where(
            'careTeam', "list_has_any(it.role, ['attending', 'rendering', 'performing'])"
        ) }}.provider as treating,
        {{ first_where('item', 'len(it.encounter) > 0') }}.encounter[1] as encounter,
        {% for relationship in ['prior', 'replacedby'] %}
            list_transform(
                list_filter(
                    related, lambda it: list_contains(it.relationship, '{{ relationship }}')
                ),
                lambda it: coalesce(it.claim, it.reference)
            )[1] as {{ relationship }}_claim,
        {% endfor %}
        list_sort(list_transform(diagnosis, lambda it: {
            -- What was only suspected on arrival is no finding.
            'is_suspected': coalesce(
                len(flatten(it.type)) > 0
                and list_has_all(['admitting', 'patientreasonforvisit'], flatten(it.type)),
                false
            ),
            'is_secondary': not coalesce(list_contains(flatten(it.type), 'principal'), false),
            'turn': coalesce(try_cast(it.sequence as bigint), list_position(diagnosis, it)),
            'coding': {{ fhir_codings('it.diagnosisCodeableConcept', ['icd10', 'icd9']) }}[1],
            'flag': coalesce(
                it.onAdmission[1],
                list_filter(it.extension, lambda e: e.url like '%poa_ind_sw%')[1].valueCoding
            )
        })) as ranked,
        list_filter(
            list_transform(
                procedure,
                lambda it: {{ fhir_codings('it.procedureCodeableConcept', ['icd10', 'icd9']) }}[1]
            ),
            lambda it: it is not null
        ) as procedures
    from resources
),

claims as (
    select
        picked.id,
        picked.patient_id,
        case
            when picked.medicare_form = 'pde' or list_contains(picked.forms, 'pharmacy')
                then 'pharmacy'
            when picked.medicare_form is not null then picked.medicare_form
            when list_contains(picked.forms, 'institutional')
                then coalesce(
                    {{ first_where(
                        fhir_lower('picked.subType'), "it in ('inpatient', 'outpatient')"
                    ) }},
                    'institutional'
                )
            else coalesce({{ first_where('picked.forms', "it = 'professional'") }}, picked.forms[1])
        end as claim_type,
        case
            when picked.outcome = 'queued' then 'pended'
            when picked.outcome = 'error' or list_contains(picked.payment.type, 'denied')
                then 'denied'
        end as claim_status,
        {{ fhir_id(type, 'picked.prior_claim', 'earlier') }} as prior_id,
        {{ fhir_id(type, 'picked.replacedby_claim', 'later') }} as successor_id,
        {{ fhir_day('picked.payment.date', last=true) }} as paid_date,
        {{ fhir_day('picked.billablePeriod.start', bound='picked.born') }} as start_date,
        {{ fhir_day('picked.billablePeriod."end"', true, 'picked.died') }} as end_date,
        {{ fhir_day('picked.stay.timingPeriod.start', bound='picked.born') }} as admission_date,
        {{ fhir_day('picked.stay.timingPeriod."end"', true, 'picked.died') }} as discharge_date,
        left(
            list_max(list_transform(
                picked.item, lambda it: coalesce(it.servicedPeriod."end", it.servicedDate)
            )),
            10
        ) as last_served,
        picked.priority.code[1] as admit_type,
        picked.discharge.code[1] as discharge_disposition,
        -- Blue Button gives the three characters in three places.
        case
            when length(picked.bill.code[1]) > 1 then picked.bill.code[1]
            else picked.bill_class || coalesce(picked.bill.code[1], '')
        end as bill_type,
        case when length(picked.bill.code[1]) = 1 then picked.bill.code[1] end as frequency,
        coalesce(
            picked.own_numbers.npi, picked.own_numbers.ccn,
            {{ fhir_provider('picked.provider', 'billers') }}
        ) as biller_id,
        {{ fhir_provider('picked.treating', 'clinicians') }} as clinician_id,
        coalesce(picked.own_numbers.ccn, billers.certification_number) as certification_number,
        {{ fhir_number('picked.supply.valueQuantity.value') }} as days_supply,
        list_filter(
            picked.ranked,
            lambda it: it.coding is not null
            and (not it.is_suspected or picked.ranked[1].is_suspected)
        ) as diagnoses,
        picked.procedures,
        {{ fhir_id('Encounter', 'picked.encounter', 'visit') }} as encounter_id,
        {{ fhir_id('MedicationRequest', 'picked.prescription', 'request') }} as request_id,
        picked.source_file,
        picked.source_line,
        picked.place,
        picked.defect
    from picked
    left join providers as billers on picked.provider = billers.reference
    left join providers as clinicians on picked.treating = clinicians.reference
    {{ fhir_join('Encounter', 'picked.encounter', 'visit', references) }}
    {{ fhir_join('MedicationRequest', 'picked.prescription', 'request', references) }}
    {{ fhir_join(type, 'picked.prior_claim', 'earlier', references) }}
    {{ fhir_join(type, 'picked.replacedby_claim', 'later', references) }}
),

-- Servers may number each type from 1, and a claim's id may become a visit's.
named as (
    select distinct
        id,
        if(id in (select encounters.visit_id from encounters), 'claim:', '') || id as claim_id
    from claims
)

select
    claims.* exclude (id, prior_id, successor_id, encounter_id, end_date, last_served, defect),
    named.claim_id,
    coalesce(originals.claim_id, nullif(claims.prior_id, '?')) as original_claim_id,
    encounters.visit_id as encounter_id,
    -- Some sources give the time allowed for billing as the period.
    case
        when claims.bill_type is null and claims.end_date > encounters.end_date
            then greatest(encounters.end_date, claims.start_date)
        when
            claims.bill_type is null and claims.last_served >= claims.start_date
            and {{ as_date('claims.end_date') }} - {{ as_date('claims.start_date') }} in (365, 366)
            then claims.last_served
        else claims.end_date
    end as end_date,
    coalesce(
        claims.defect, case when successors.id <> claims.id then 'not final: replaced' end
    ) as defect
from claims
left join named on claims.id = named.id
left join named as originals on claims.prior_id = originals.id
left join named as successors on claims.successor_id = successors.id
left join encounters
    on
        encounters.defect is null
        and claims.encounter_id = encounters.visit_id
        and claims.patient_id = encounters.patient_id
