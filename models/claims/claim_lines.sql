{{ claims_model() }}

{% set codes = ref('claim_codes') %}
{% set supplied = ref(var('format', 'native') ~ '_claim_lines') %}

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
            nullif(upper(ltrim(bill_type, '0')), '') as bill_type,
            upper(hcpcs_code) as hcpcs_code,
            lower(claim_type) as claim_type,
            lower(claim_status) as claim_status,
            case when paid_date not like '?%' then paid_date end as paid_date,
            case
                when trim(original_claim_id, '0') <> '' then nullif(original_claim_id, claim_id)
            end as original_claim_id
        ),
        {{ as_money('amount') }} as money,
        left(nullif(ltrim(bill_type, '0'), ''), 2) as bill_class,
        upper(coalesce(frequency, substr(ltrim(bill_type, '0'), 3, 1))) as frequency_code,
        case when length(certification_number) = 6 then upper(right(certification_number, 4)) end
            as certified_as
    from lines
),

decoded as not materialized (
    select
        *,
        coalesce(
            {{ look_up('claim_form', 'tidied.claim_type', codes) }},
            case when coalesce(bill_type, revenue_code) is not null then 'institutional' end
        ) as stated_form,
        {{ look_up('claim_status', 'tidied.claim_status', codes) }} as status,
        {{ look_up('frequency', 'tidied.frequency_code', codes) }} as sequence_role,
        {{ look_up('claim_service', 'tidied.claim_type', codes) }} as typed_service,
        {{ look_up('bill_type', 'tidied.bill_class', codes) }} as billed_service,
        {{ look_up('place_of_service', 'tidied.place_of_service', codes) }} as place_service,
        {{ look_up('revenue_service', 'tidied.revenue_code', codes) }} as revenue_service,
        {{ look_up('revenue_bed', 'tidied.revenue_code', codes) }} as bed,
        {{ look_up('hcpcs_service', 'tidied.hcpcs_code', codes) }} as hcpcs_service,
        {{ look_up('certification_number', 'tidied.certified_as', codes) }} as certified_service,
        {{ look_up('revenue_category', 'tidied.revenue_code', codes) }} as revenue_category,
        {{ look_up('hcpcs_category', 'tidied.hcpcs_code', codes) }} as hcpcs_category,
        {{ look_up('admit_type', 'tidied.admit_type', codes) }} as admission_type,
        {{ look_up('discharge_disposition', 'tidied.discharge_disposition', codes) }}
            as destination,
        {{ look_up('next_care', 'tidied.discharge_disposition', codes) }} as next_care,
        coalesce(
            money < 0 or (coalesce(money, 0) = 0 and {{ as_number('quantity') }} < 0), false
        ) as is_negative
    from tidied
),

sources as (
    select
        data_source,
        stated_form is not distinct from 'pharmacy' as is_pharmacy,
        coalesce(bool_or(stated_form = 'institutional'), false) as marks_facilities,
        coalesce(bool_or(is_negative and status = 'reversed'), false) as negates_reversals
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
    row_number() over () as line_id,
    -- Pharmacies number their claims apart.
    if(form = 'pharmacy', 'rx:', '') || claim_id as claim_id,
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
                case when bill_type is not null then 'other' end,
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
    coalesce(hcpcs_category = 'surgery', false) as is_operation,
    amount,
    money,
    patient_amount,
    coalesce(is_claim_total, false) as is_claim_total,
    diagnosis_system,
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
        when claim_status is not null and status is null then 'claim_status is unknown; map it under values'
    end as defect
from formed
