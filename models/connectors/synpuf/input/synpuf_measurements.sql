{{ connector('synpuf') }}
{{ config(materialized='view') }}

{% set conditions = {
    'sp_alzhdmta': 'dementia', 'sp_chf': 'heart failure', 'sp_chrnkidn': 'kidney disease',
    'sp_cncr': 'cancer', 'sp_copd': 'copd', 'sp_depressn': 'depression',
    'sp_diabetes': 'diabetes', 'sp_ischmcht': 'ischaemic heart disease',
    'sp_osteoprs': 'osteoporosis', 'sp_ra_oa': 'arthritis', 'sp_strketia': 'stroke',
} %}
{% set months = {
    'bene_smi_cvrage_tot_mons': 'part b', 'bene_hmo_cvrage_tot_mons': 'hmo',
    'plan_cvrg_mos_num': 'part d',
} %}
{% set payers = {'medreimb': 'medicare', 'benres': 'the patient', 'pppymt': 'another payer'} %}
{% set claim_types = {'ip': 'inpatient', 'op': 'outpatient', 'car': 'professional'} %}

with years as (
    select
        *,
        -- A summary is complete only when its year is over, or at death.
        least(make_date(year, 12, 31), {{ as_date('bene_death_dt') }}) as date
    from {{ ref('synpuf_years') }}
),

summaries as (
    select
        patient_id, date, source_file, source_line, defect,
        'renal failure flag' as name,
        case bene_esrd_ind when 'Y' then '1' else bene_esrd_ind end as value,
        null as unit
    from years
    {% for column, condition in conditions.items() %}
        union all
        select
            patient_id, date, source_file, source_line, defect, '{{ condition }} flag',
            case {{ column }} when '2' then '0' else {{ column }} end, null
        from years
    {% endfor %}
    {% for column, plan in months.items() %}
        union all
        select
            patient_id, date, source_file, source_line, defect, '{{ plan }} cover',
            {{ column }}, 'months'
        from years
    {% endfor %}
    {% for suffix, claim_type in claim_types.items() %}
        {% for prefix, payer in payers.items() %}
            union all
            select
                patient_id, date, source_file, source_line, defect,
                '{{ claim_type }} care paid by {{ payer }}', {{ prefix }}_{{ suffix }}, 'usd a year'
            from years
        {% endfor %}
    {% endfor %}
)

select * from summaries
where value is not null
