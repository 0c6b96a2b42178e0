{{ connector('tuva') }}

with fills as (
    select
        {{ tuva_key('claim_id') }} || ':' || claim_line_number as claim_line,
        {{ tuva_key('person_id') }} as patient_id,
        dispensing_date as date,
        ndc_code as product,
        {{ tuva_amount() }} as price,
        {{ tuva_patient_amount() }} as copay,
        source_file,
        source_line,
        defect
    from {{ raw_table('tuva', 'pharmacy_claim') }}
)

select
    * exclude (defect),
    'true' as filled,
    {{ defect_by_key('claim_line', ['date', 'price', 'copay', 'product', 'patient_id']) }} as defect
from fills
