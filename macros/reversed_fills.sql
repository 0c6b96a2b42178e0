{#
    A prescription with a negative price takes back the patient's latest one of that drug and
    price, up to its own date, that still stands. With no price, a negative supply or quantity does.
    Gives both rows, as `overlapping_lines` does.

    Fills and reversals nest like brackets: those at one depth alternate, and each reversal pairs
    with the fill just before it.
#}
{% macro reversed_fills(rows, identity) %}
{%- set same_fill = 'patient_id, drug, product, abs(coalesce(price, 0))' %}
{%- set in_turn = 'order by booked_date, direction desc, source_file, source_line' %}
with involved as (
    select *, case when {{ is_reversal('fills') }} then -1 else 1 end as direction
    from {{ rows }} as fills
    where fault is null and exists (
        select 1 from {{ rows }} as refunds
        where refunds.fault is null and {{ is_reversal('refunds') }}
            and refunds.patient_id = fills.patient_id
            and refunds.drug = fills.drug
            and abs(coalesce(refunds.price, 0)) = abs(coalesce(fills.price, 0))
    )
),

nested as (
    select
        *,
        sum(direction) over (partition by {{ same_fill }} {{ in_turn }} rows unbounded preceding)
        + case when direction > 0 then 0 else 1 end as depth
    from involved
),

paired as (
    select
        *,
        case
            when direction > 0
                then lead(direction) over (partition by {{ same_fill }}, depth {{ in_turn }})
            else lag(direction) over (partition by {{ same_fill }}, depth {{ in_turn }})
        end as other_direction
    from nested
)

select distinct source_file, source_line, {{ hash_of(identity) }} as content, 'not final: reversed' as defect
from paired
where other_direction = -direction
{% endmacro %}


{% macro is_reversal(row) -%}
    coalesce(nullif({{ row }}.price, 0), least({{ row }}.days_supply, {{ row }}.quantity)) < 0
{%- endmacro %}


{# A negative price that took nothing back is a refund: money, but no prescription. #}
{% macro is_fill(price) -%}
    coalesce({{ price }} >= 0, true)
{%- endmacro %}
