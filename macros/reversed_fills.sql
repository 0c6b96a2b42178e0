{#
    A prescription with a negative price takes back the patient's latest one of that drug and
    price, up to its own date, that still stands. Gives both rows, as `overlapping_lines` does.

    Fills and reversals nest like brackets: those at one depth alternate, and each reversal pairs
    with the fill just before it.
#}
{% macro reversed_fills(rows, identity) %}
{%- set same_fill = 'patient_id, drug, product, abs(price)' %}
{%- set in_turn = 'order by booked_date, price desc, source_file, source_line' %}
with involved as (
    select *
    from {{ rows }} as fills
    where fault is null and price <> 0 and exists (
        select 1 from {{ rows }} as refunds
        where refunds.fault is null and refunds.price < 0
            and refunds.patient_id = fills.patient_id
            and refunds.drug = fills.drug
            and -refunds.price = abs(fills.price)
    )
),

nested as (
    select
        *,
        sum(case when price > 0 then 1 else -1 end) over (
            partition by {{ same_fill }} {{ in_turn }} rows unbounded preceding
        ) + case when price > 0 then 0 else 1 end as depth
    from involved
),

paired as (
    select
        *,
        case
            when price > 0 then lead(price) over (partition by {{ same_fill }}, depth {{ in_turn }})
            else lag(price) over (partition by {{ same_fill }}, depth {{ in_turn }})
        end as other_price
    from nested
)

select distinct source_file, source_line, {{ hash_of(identity) }} as content, 'not final: reversed' as defect
from paired
where other_price = -price
{% endmacro %}


{# A negative price that took nothing back is a refund: money, but no prescription. #}
{% macro is_fill(price) -%}
    coalesce({{ price }} >= 0, true)
{%- endmacro %}
