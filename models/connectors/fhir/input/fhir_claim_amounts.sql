{{ connector('fhir') }}

-- The money of each item, and as item 0 that of the whole claim.
with claims as not materialized (
    select * from {{ raw_table('fhir', 'ExplanationOfBenefit') }}
),

items as (
    select
        source_file,
        place,
        generate_subscripts(item, 1) as item_number,
        unnest(item) as item
    from claims
),

-- A claim may state an amount in several places. The lowest `tier` that has it counts.
stated as (
    select source_file, place, 0 as item_number, 1 as tier, unnest(total) as entry from claims
    union all
    select source_file, place, 0, 2, unnest(adjudication) from claims
    union all
    select source_file, place, 0, 3, { 'category': ['benefit'], 'amount': payment.amount }
    from claims
    union all
    select
        source_file, place, 0, 3,
        unnest(list_transform(
            flatten(list_transform(benefitBalance, lambda it: it.financial)),
            lambda it: { 'category': it.type, 'amount': it.usedMoney }
        ))
    from claims
    union all
    -- Revenue code 0001 is the claim's total.
    select
        source_file,
        place,
        case when ltrim(item.revenue[1].code, '0') = '1' then 0 else item_number end,
        4,
        unnest(item.adjudication)
    from items
),

-- Blue Button adds its own variable, which is more exact than the category beside it.
named as (
    select
        *,
        coalesce(
            regexp_extract({{ first_where('entry.category', "it like '%bluebutton%'") }}, '[^/]*$'),
            array_to_string(entry.category, ' ')
        ) as category,
        {{ as_money(fhir_number('entry.amount.value')) }} as money
    from stated
    where entry.amount.value is not null
),

meant as (
    select
        *,
        {{ fhir_meaning('amount', "string_split(category, ' ')", ref('fhir_codes')) }} as role
    from named
),

tiers as (
    select
        source_file,
        place,
        item_number,
        tier,
        coalesce(sum(money) filter (role = 'paid'), sum(money) filter (role = 'paid out')) as paid,
        -- Payers fill the amounts that they do not use with 0.
        coalesce(
            {% for role in ['owed', 'share'] %}
                nullif(sum(money) filter (role = '{{ role }}'), 0),
            {% endfor %}
            -- The plan may have paid some of it back.
            sum(money) filter (role = 'patient paid') - least(
                coalesce(sum(money) filter (category like '%paidtopatient%'), 0),
                greatest(sum(money) filter (role = 'patient paid'), 0)
            ),
            sum(money) filter (role in ('owed', 'share', 'patient paid'))
        ) as patient_part,
        sum(money) filter (role = 'allowed') as allowed,
        nullif(sum(money) filter (role = 'drug cost'), 0) as drug_cost,
        bool_or(money is null) as is_unreadable,
        min(entry.amount.currency) as currency
    from meant
    where role is not null
    group by source_file, place, item_number, tier
),

parts as (
    select
        source_file,
        place,
        item_number,
        arg_min(paid, tier) as paid,
        arg_min(patient_part, (patient_part = 0, tier)) as patient_part,
        arg_min(allowed, tier) as allowed,
        arg_min(drug_cost, tier) as drug_cost,
        bool_or(is_unreadable) as is_unreadable,
        min(currency) as currency
    from tiers
    group by source_file, place, item_number
),

with_claims as (
    select * from parts
    where item_number > 0
    union all
    select
        source_file,
        place,
        0,
        {% for part in ['paid', 'patient_part', 'allowed', 'drug_cost'] %}
            coalesce(
                nullif(
                    min({{ part }}) filter (item_number = 0),
                    {{ 0 if part == 'patient_part' else 'null' }}
                ),
                sum({{ part }}) filter (item_number > 0),
                min({{ part }})
            ),
        {% endfor %}
        bool_or(is_unreadable),
        min(currency)
    from parts
    group by source_file, place
)

select
    source_file,
    place,
    item_number,
    coalesce(drug_cost, paid + coalesce(patient_part, 0), allowed, patient_part) as amount,
    patient_part as patient_amount,
    is_unreadable,
    currency
from with_claims
