{{ connector('fhir') }}

with providers as (
    select
        unnest(list_concat(keys, [full_url, 'Organization/' || id])) as reference,
        id,
        numbers,
        name
    from {{ raw_table('fhir', 'Organization') }}
    union all
    select unnest([full_url, 'Practitioner/' || id]), id, numbers, null
    from {{ raw_table('fhir', 'Practitioner') }}
)

select
    reference,
    coalesce(min(numbers.npi), min(id)) as provider_id,
    min(numbers.ccn) as certification_number,
    min(name) as name
from providers
where reference is not null
group by reference
having min(id) = max(id)
