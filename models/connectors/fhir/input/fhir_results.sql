{{ connector('fhir') }}

-- One row for each Observation's own value, and for each of its components.
with resources as (
    {{ fhir_resources(
        raw_table('fhir', 'Observation'), 'Observation', ref('fhir_references'), ref('fhir_codes'),
        has_encounter=true
    ) }}
),

observations as (
    {{ fhir_in_visits('resources', ref('fhir_encounters')) }}
),

results as (
    select
        visit_id,
        patient_id,
        {{ fhir_event_day('coalesce(effectiveDateTime, effectiveInstant, effectivePeriod."end", '
            ~ 'effectivePeriod.start, issued)') }} as date,
        unnest(list_concat(
            case
                when
                    coalesce(valueQuantity.value, valueInteger) is not null
                    or coalesce(len(component), 0) = 0
                    then
                        [
                            {
                                'code': code,
                                'valueQuantity': valueQuantity,
                                'valueInteger': valueInteger
                            }
                        ]
            end,
            component
        )) as result,
        source_file,
        source_line,
        defect
    from observations
)

select
    * exclude (result),
    coalesce(
        {{ first_where('result.code.coding', "it.system like '%loinc%'") }}, result.code.coding[1]
    )
        as coding,
    {{ fhir_name('result.code') }} as words,
    -- `<5` is a bound and not a value.
    case
        when result.valueQuantity.comparator is null
            then {{ fhir_number('coalesce(result.valueQuantity.value, result.valueInteger)') }}
    end as value,
    coalesce(result.valueQuantity.code, result.valueQuantity.unit) as unit
from results
