{#
    The enrolment file may end before the claims do. It runs for as long as half the members' cover.
    `members` has a row for each, with the `last_day` of their cover.
#}
{% macro roster_end(members) -%}
    select max(last_day) as last_day
    from (
        select
            last_day,
            2 * count(*) over (order by last_day desc) >= count(*) over () as is_of_most
        from {{ members }}
    ) as ends
    where is_of_most
{%- endmacro %}
