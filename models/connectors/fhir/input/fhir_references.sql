{{ connector('fhir') }}

-- Each way of referring to a resource that does not spell out its id.
with patients as (
    select * from {{ raw_table('fhir', 'Patient') }}
),

claims as (
    select * from {{ raw_table('fhir', 'ExplanationOfBenefit') }}
),

aliases as (
    select
        'Patient' as resource_type,
        unnest(list_concat(keys, [full_url, 'Patient/' || id, 'urn:uuid:' || id])) as reference,
        id
    from patients
    union all
    select 'ExplanationOfBenefit', unnest(list_concat(keys, [full_url, claim])), id from claims
    {% for type in ['Encounter', 'Condition', 'Medication', 'MedicationRequest'] %}
        union all
        select '{{ type }}', unnest(list_append(keys, full_url)), id
        from {{ raw_table('fhir', type) }}
    {% endfor %}
),

-- A record that was merged into another points to it.
successors as (
    select
        patients.id,
        min(aliases.id) as successor
    from patients
    inner join aliases
        on
            aliases.resource_type = 'Patient'
            and {{ first_where('patients.link', "it.type = 'replaced-by'") }}.other
            = aliases.reference
            and patients.id <> aliases.id
    group by patients.id
),

lives as (
    select
        id,
        min({{ as_date(fhir_day('birthDate')) }}) as born,
        max({{ as_date(fhir_day('deceasedDateTime', last=true)) }}) as died
    from patients
    group by id
),

targets as (
    select
        aliases.resource_type,
        aliases.reference,
        min(coalesce(successors.successor, aliases.id)) as id
    from aliases
    left join successors on aliases.resource_type = 'Patient' and aliases.id = successors.id
    where aliases.reference is not null
    group by aliases.resource_type, aliases.reference
    having
        min(coalesce(successors.successor, aliases.id))
        = max(coalesce(successors.successor, aliases.id))
)

select
    targets.*,
    lives.born,
    lives.died
from targets
left join lives on targets.resource_type = 'Patient' and targets.id = lives.id
