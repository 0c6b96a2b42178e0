{{ claims_model() }}

{% set codes = ref('claim_codes') %}
{% set supplied = ref(var('format', 'native') ~ '_claim_lines') %}

{# Each coded column, with what is asked of it and the list that answers. #}
{% set meanings = {
    'claim_type': {'typed_form': 'claim_form', 'typed_service': 'claim_service'},
    'claim_status': {'status': 'claim_status'},
    'frequency': {'sequence_role': 'frequency'},
    'bill_class': {'billed_service': 'bill_type'},
    'place_of_service': {'place_service': 'place_of_service'},
    'revenue_code': {
        'revenue_service': 'revenue_service', 'bed': 'revenue_bed',
        'revenue_category': 'revenue_category'
    },
    'hcpcs_code': {'hcpcs_service': 'hcpcs_service', 'hcpcs_category': 'hcpcs_category'},
    'certified_as': {'certified_service': 'certification_number'},
    'admit_type': {'admission_type': 'admit_type'},
    'discharge_disposition': {'destination': 'discharge_disposition', 'next_care': 'next_care'},
} %}

with lines as not materialized (
    {{ claim_line_contract(supplied) }}
),

-- Extracts fill the codes that a claim lacks with zeros.
tidied as not materialized (
    select
        * replace (
            nullif({{ padded('revenue_code', 4) }}, '0000') as revenue_code,
            nullif({{ padded('place_of_service', 2) }}, '00') as place_of_service,
            nullif({{ padded('discharge_disposition', 2) }}, '00') as discharge_disposition,
            upper(coalesce(frequency, substr(ltrim(bill_type, '0'), 3, 1))) as frequency,
            upper(hcpcs_code) as hcpcs_code,
            lower(claim_type) as claim_type,
            lower(claim_status) as claim_status,
            case when paid_date not like '?%' then paid_date end as paid_date,
            case when discharge_date not like '9999%' then discharge_date end as discharge_date,
            case
                when trim(original_claim_id, '0') <> '' then nullif(original_claim_id, claim_id)
            end as original_claim_id
        ),
        left(nullif(ltrim(bill_type, '0'), ''), 2) as bill_class,
        case when length(certification_number) = 6 then upper(right(certification_number, 4)) end
            as certified_as
    from lines
),

-- Few codes fill millions of lines, so each is looked up once.
{% for column, asked in meanings.items() %}
    {{ column }}_meanings as (
        select
            {% for name, code_list in asked.items() %}
                {{ look_up(code_list, 'written.code', codes) }} as {{ name }},
            {% endfor %}
            written.code
        from (select distinct {{ column }} as code from tidied) as written
    ),
{% endfor %}

decoded as not materialized (
    select
        tidied.*,
        -- `exclude` takes bare names.
        {% for column in meanings %}
            {{ column }}_meanings.* exclude (code),  -- noqa: RF02
        {% endfor %}
        {{ as_money('tidied.amount') }} as whole,
        {{ as_money('tidied.patient_amount') }} as patient_part,
        case
            -- "Inpatient" may also be said of a doctor's claim.
            when
                claim_type_meanings.typed_service is not null
                and claim_type_meanings.typed_form = 'institutional'
                and coalesce(tidied.bill_class, tidied.revenue_code) is null
                and tidied.place_of_service is not null and tidied.hcpcs_code is not null
                then 'professional'
            when claim_type_meanings.typed_form is not null then claim_type_meanings.typed_form
            when coalesce(tidied.bill_class, tidied.revenue_code) is not null then 'institutional'
        end as stated_form,
        tidied.is_final is not true and coalesce(
            whole < 0
            or (claim_status_meanings.status = 'reversed' and whole < patient_part)
            or (coalesce(whole, 0) = 0 and {{ as_number('tidied.quantity') }} < 0),
            false
        ) as is_negative,
        -- What versions are compared by. A reversal may leave the patient's part positive.
        if(is_negative and patient_part > 0, whole - 2 * patient_part, whole) as money
    from tidied
    {% for column in meanings %}
        left join {{ column }}_meanings on tidied.{{ column }} = {{ column }}_meanings.code
    {% endfor %}
),

sources as (
    select
        data_source,
        (stated_form is not distinct from 'pharmacy') as is_pharmacy,
        coalesce(bool_or(stated_form = 'institutional'), false) as marks_facilities,
        bool_or(if(status = 'reversed', is_negative, false)) as negates_reversals
    from decoded
    group by all
),

formed as (
    select
        decoded.*,
        case
            when decoded.stated_form is not null then decoded.stated_form
            -- With nothing but the place to go by, a claim for a bed is the stay.
            when
                not sources.marks_facilities
                and (
                    decoded.place_service in (
                        'acute', 'psychiatric', 'rehabilitation', 'skilled nursing'
                    )
                    or (decoded.place_of_service is null and decoded.admission_date is not null)
                )
                then 'institutional'
            else 'professional'
        end as form,
        case
            when decoded.sequence_role = 'void' then 'void'
            when decoded.is_negative then 'reversal'
            -- Where reversals are negative, a positive line so marked is the one that was reversed.
            when decoded.status = 'reversed' and not sources.negates_reversals then 'reversal'
            when decoded.status = 'addition' then 'addition'
            when 'replacement' in (decoded.sequence_role, decoded.status) then 'replacement'
            when decoded.original_claim_id is not null and decoded.sequence_role is null
                then 'replacement'
            else 'original'
        end as action
    from decoded
    inner join sources
        on
            decoded.data_source is not distinct from sources.data_source
            and (decoded.stated_form is not distinct from 'pharmacy') = sources.is_pharmacy
)

select
    -- Pharmacies number their claims apart. Without a number, a drug's fills of one day are one.
    case
        when form = 'pharmacy' then 'rx:' || coalesce(claim_id, concat(ndc, drug_name, start_date))
        else claim_id
    end as claim_id,
    line_number,
    patient_id,
    data_source,
    form,
    action,
    -- One claim id may be used for the original and for each change to it.
    concat(action, case when action <> 'original' then paid_date end) as version,
    status,
    if(form = 'pharmacy', 'rx:', '') || original_claim_id as original_claim_id,
    paid_date,
    coalesce(start_date, line_start_date) as start_date,
    coalesce(end_date, line_end_date) as end_date,
    coalesce(line_start_date, start_date, line_end_date, end_date) as line_date,
    admission_date,
    discharge_date,
    bill_class,
    case
        when form = 'institutional'
            then coalesce(
                billed_service,
                case when bill_class is not null then 'other' end,
                typed_service,
                place_service
            )
        when place_of_service is not null then coalesce(place_service, 'other')
        else coalesce(typed_service, hcpcs_service, 'outpatient')
    end as service,
    case
        when form = 'institutional'
            then case when hcpcs_service = 'emergency' then hcpcs_service else revenue_service end
    end as marked_service,
    certified_service,
    bed,
    next_care,
    admission_type,
    case
        when discharge_disposition is not null then coalesce(destination, 'other')
        when sequence_role = 'interim' then 'still_in'
    end as discharge_status,
    provider_id,
    specialty,
    facility_id,
    revenue_code,
    hcpcs_code,
    coalesce(ndc, drug_name, hcpcs_code, revenue_code) as item,
    coalesce(
        revenue_category,
        hcpcs_category,
        case
            when form = 'institutional' and coalesce(revenue_code, hcpcs_code) is null
                then 'facility'
            else 'other'
        end
    ) as category,
    -- Codes that start with 0 are anaesthesia.
    coalesce(hcpcs_category = 'surgery' and hcpcs_code not like '0%', false) as is_operation,
    amount,
    money,
    patient_amount,
    coalesce(is_claim_total, false) as is_claim_total,
    diagnosis_system,
    nullif(diagnosis_codes[1], '') as main_diagnosis,
    diagnosis_codes,
    poa_flags,
    procedure_system,
    procedure_codes,
    ndc,
    drug_name,
    quantity,
    days_supply,
    source_file,
    source_line,
    case
        when defect is not null then defect
        when claim_id is null and form <> 'pharmacy' then 'claim_id is missing'
        when claim_status is not null and status is null
            then 'claim_status is unknown; map it under values'
    end as defect
from formed
