{#
    Lines with no id that stand in several files. Two in one file are two tablets, so a line's twin
    is the one with the same `identity` and the same copy number in another file.

    A file was sent again if all its lines have twins, or if later files hold all the lines that it
    has within their dates. Its twins are then `repeated`. A few other twins are chance, as when a
    long stay's beds are billed in two months. More than a few cannot be told from a delivery
    repeated with corrections, and are in `doubt`, unless the setting `overlapping_files` decides.

    Gives source_file, source_line, content and defect, for the lines that do not simply count.
#}
{% macro overlapping_lines(rows, identity, settings) %}
{%- set same_line = 'partition by ' ~ identity | join(', ') ~ ', copy_number' %}
with repeats as (
    select
        source_file,
        source_line,
        booked_date,
        {{ identity | join(', ') }},
        row_number() over (partition by {{ identity | join(', ') }}, source_file order by source_line)
            as copy_number
    from {{ rows }}
    where {{ hash_of(identity) }} in ({{ shared_hashes(rows, identity) }})
),

twins as (
    select
        *,
        min(source_file) over ({{ same_line }}) as first_file,
        max(source_file) over ({{ same_line }}) as last_file
    from repeats
),

days as (
    select source_file, booked_date, count(*) as line_count
    from {{ rows }}
    group by source_file, booked_date
),

spans as (
    select source_file, min(booked_date) as first_day, max(booked_date) as last_day
    from days
    group by source_file
),

overlapping as (
    select
        twins.source_file,
        count(case when twins.first_file <> twins.last_file then 1 end) as twin_count,
        count(case when twins.copy_number > 1 then 1 end) as own_repeats,
        count(later.source_file) as resent_count,
        count(distinct case when later.source_file is not null then twins.patient_id end)
            as resent_patients,
        count(distinct case when later.source_file is not null then twins.booked_date end)
            as resent_days,
        min(later.first_day) as first_day,
        max(later.last_day) as last_day
    from twins
    left join spans as later on twins.last_file = later.source_file and twins.source_file < twins.last_file
    group by twins.source_file
),

files as (
    select
        overlapping.source_file,
        sum(days.line_count) as line_count,
        max(overlapping.own_repeats) as own_repeats,
        max(overlapping.twin_count) = sum(days.line_count) as is_contained,
        max(overlapping.resent_count) as resent_count,
        max(greatest(overlapping.resent_patients, overlapping.resent_days)) > 1 as is_widespread,
        sum(
            case when days.booked_date between overlapping.first_day and overlapping.last_day
                then days.line_count
            end
        ) as lines_in_overlap
    from overlapping
    inner join days on overlapping.source_file = days.source_file
    group by overlapping.source_file
),

marked as (
    select
        twins.*,
        files.line_count,
        files.own_repeats,
        files.lines_in_overlap,
        settings.overlapping_files is not null
        or files.is_contained
        or (
            twins.source_file < twins.last_file
            and files.is_widespread
            and files.resent_count = files.lines_in_overlap
        ) as is_resent
    from twins
    inner join files on twins.source_file = files.source_file
    cross join {{ settings }} as settings
    where twins.first_file <> twins.last_file and settings.overlapping_files is distinct from 'add'
),

held as (
    select
        *,
        min(case when not is_resent then source_file end) over ({{ same_line }}) as first_holder,
        max(case when not is_resent then source_file end) over ({{ same_line }}) as last_holder
    from marked
),

counted as (
    select
        *,
        count(case when not is_resent and first_holder <> last_holder then 1 end)
            over (partition by source_file) as unexplained,
        count(case when not is_resent and source_file < last_holder then 1 end)
            over (partition by source_file) as unexplained_later
    from held
),

judged as (
    select
        source_file,
        source_line,
        {{ hash_of(identity) }} as content,
        case
            when is_resent and (last_holder is not null or source_file < last_file)
                then 'repeated in another file'
            when is_resent or first_holder = last_holder then null
            when
                unexplained > 2 * own_repeats + line_count / 100
                or 2 * unexplained >= line_count
                or 2 * unexplained_later >= lines_in_overlap
                then 'doubt: the same line is in '
                    || case when source_file = last_holder then first_holder else last_holder end
        end as defect
    from counted
)

select source_file, source_line, content, max(defect) as defect
from judged
where defect is not null
group by source_file, source_line, content
{% endmacro %}


{# Joins `verdicts`, as `overlapping_lines` gives them, to the `rows` that they are about. #}
{% macro join_verdicts(rows, verdicts, identity) -%}
    left join {{ verdicts }}
        on {{ rows }}.source_file = {{ verdicts }}.source_file
        and {{ rows }}.source_line = {{ verdicts }}.source_line
        and {{ hash_of(identity) }} = {{ verdicts }}.content
{%- endmacro %}
