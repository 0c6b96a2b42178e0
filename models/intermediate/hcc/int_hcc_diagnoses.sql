-- CMS accepts diagnoses from hospitals, and from clinicians who saw the patient. It tells those by
-- a list of billing codes; these ranges stand in for it.
{% set seen = '99[2-4][0-9]{2}|909[5-7][0-9]|9079[12]|908[3-5][0-9]|G0402|G043[89]|G0463' %}
{% set not_seen = '8[0-9]{4}|3641[56]|7[0-6][0-9]{3}|7706[1-7]|[ABEKLPRV][0-9]{4}' %}

with diagnoses as (
    {{ kept(ref('stg_diagnoses')) }}
),

visits as (
    {{ kept(ref('stg_visits')) }}
),

charges as (
    {{ kept(ref('stg_charges')) }}
),

procedures as (
    {{ kept(ref('stg_surgeries')) }}
),

mapped as (
    select distinct code from {{ code_table('hcc_codes') }}
),

candidates as (
    select distinct
        diagnoses.patient_id,
        diagnoses.visit_id,
        diagnoses.booked_date,
        diagnoses.code
    from diagnoses
    inner join mapped on diagnoses.system = 'icd10' and diagnoses.code = mapped.code
),

billed as (
    select visit_id, upper(substr(code, 1, 5)) as code from charges
    where visit_id in (select candidates.visit_id from candidates)
    union
    select visit_id, code from procedures
    where visit_id in (select candidates.visit_id from candidates) and not {{ is_icd('system') }}
),

services as (
    select
        visit_id,
        bool_or({{ matches('code', seen) }}) as has_consultation,
        bool_and({{ matches('code', not_seen) }}) as has_only_tests
    from billed
    where {{ matches('code', '[0-9A-Z][0-9]{4}') }}
    group by visit_id
)

select distinct
    candidates.patient_id,
    candidates.code,
    -- A stay belongs to the year of its discharge.
    coalesce(
        case when visits.setting = 'inpatient' then visits.end_date end, candidates.booked_date
    ) as date,
    case
        when candidates.visit_id is null or visits.setting in ('inpatient', 'emergency') then true
        when visits.service_category = 'rehabilitation' or services.has_consultation then true
        when visits.service_category in ('home health', 'hospice', 'skilled nursing') then false
        else visits.setting = 'outpatient' and services.has_only_tests is not true
    end as is_accepted
from candidates
left join visits on candidates.visit_id = visits.visit_id
left join services on candidates.visit_id = services.visit_id
