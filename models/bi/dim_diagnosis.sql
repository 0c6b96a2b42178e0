with codes as (
    select * from {{ ref('int_diagnosis_codes') }}
)

select
    {{ diagnosis_key('codes') }} as diagnosis_key,
    codes.system,
    codes.code,
    coalesce(codes.description, codes.code) as description,
    codes.ccs,
    codes.ccs_name,
    codes.is_ccs_inferred,
    codes.category,
    coalesce(codes.category_description, codes.category) as category_name,
    codes.chapter,
    codes.chapter_description as chapter_name
from codes
