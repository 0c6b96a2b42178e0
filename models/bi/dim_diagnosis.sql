with codes as (
    select * from {{ ref('int_diagnosis_codes') }}
)

select
    {{ diagnosis_key('codes') }} as diagnosis_key,
    codes.system,
    codes.code,
    codes.category,
    coalesce(codes.category_description, codes.category) as category_name,
    codes.chapter,
    codes.chapter_description as chapter_name
from codes
