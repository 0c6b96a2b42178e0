{{ connector('synthea') }}

with deaths as (
    select
        id,
        min({{ as_date('deathdate') }}) as day
    from {{ raw_table('synthea', 'patients') }}
    group by id
),

simulation as (
    select max({{ as_date('start') }}) as last_day from {{ raw_table('synthea', 'encounters') }}
),

courses as (
    select
        medications.*,
        {{ as_date('medications.start') }} as first_day,
        least({{ as_date('medications.stop') }}, deaths.day, simulation.last_day) as last_day,
        {{ as_money('medications.totalcost') }} as total,
        {{ as_money('medications.payer_coverage') }} as covered
    from {{ raw_table('synthea', 'medications') }} as medications
    left join deaths on medications.patient = deaths.id
    cross join simulation
),

counted as (
    select
        *,
        case
            when defect is null and first_day is not null and coalesce(totalcost, '') not like '?%'
                then greatest({{ as_count('dispenses') }}, 1)
            else 1
        end as fill_count
    from courses
),

-- One row holds the cost of years of refills. Booked to its first day, that would tell the future.
fills as (
    select
        *,
        unnest(range(fill_count)) as fills_before
    from counted
),

priced as (
    select
        *,
        -- The difference of two running totals, so that the fills add up to the cent.
        {{ money('total * (fills_before + 1) / fill_count') }}
        - {{ money('total * fills_before / fill_count') }} as fill_price,
        greatest({{ days_between('first_day', 'last_day') }}, 0) * fills_before // fill_count
            as days_later
    from fills
)

select
    case when fills_before = 0 then encounter end as visit_id,
    patient as patient_id,
    coalesce(cast({{ add_days('first_day', 'days_later') }} as varchar), start) as date,
    description as product,
    coalesce(cast(fill_price as varchar), totalcost) as price,
    case
        when payer_coverage like '?%' then payer_coverage
        when fill_price <= covered then '0'
        else cast(fill_price - covered as varchar)
    end as copay,
    source_file,
    source_line,
    defect
from priced
