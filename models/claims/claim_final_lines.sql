{{ claims_model('view') }}

with lines as (
    select
        *,
        rowid as line_id
    from {{ ref('claim_lines') }}
),

repeats as (
    select * from {{ ref('claim_line_repeats') }}
),

totalled as (
    select * from {{ ref('claim_versions') }}
    where is_total_repeated or stated_total = itemised
),

cancellations as (
    select * from {{ ref('claim_cancellations') }}
)

select
    lines.* exclude (defect, category),
    if(totalled.is_total_repeated, totalled.category, lines.category) as category,
    -- Why the line tells of no care.
    coalesce(
        lines.defect,
        case
            when repeats.defect like 'not final: %' then nullif(repeats.defect, 'not final: denied')
        end,
        cancellations.defect,
        case when lines.status in ('reversed', 'replaced') then 'not final: ' || lines.status end
    ) as claim_defect,
    repeats.defect like 'conflict: %' or repeats.defect like 'repeated %' as is_outranked,
    -- Why its money does not count.
    coalesce(
        lines.defect,
        repeats.defect,
        claim_defect,
        case
            when lines.status = 'denied' then 'not final: denied'
            when totalled.is_total_repeated
                then case when lines.line_id <> totalled.first_line then 'repeated total' end
            when lines.revenue_code = '0001' and lines.money = totalled.itemised
                then 'repeated total'
        end
    ) as defect
from lines
left join repeats on lines.line_id = repeats.line_id
{% for table in ['totalled', 'cancellations'] %}
    left join {{ table }}
        on
            lines.claim_id = {{ table }}.claim_id
            and lines.patient_id = {{ table }}.patient_id
            and lines.version = {{ table }}.version
{% endfor %}
