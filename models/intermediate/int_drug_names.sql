{% set ndc_shape = '[0-9]{11}|[0-9]{4,5}-[0-9]{3,4}-[0-9]{1,2}' %}

-- A name in the data comes first, then the user's list, then the FDA's directory.
with written as (
    select distinct
        ndc,
        product,
        substance,
        drug_group
    from ({{ kept(ref('stg_prescriptions')) }}) as prescriptions
),

listed as (
    select
        {{ as_name('product') }} as product,
        {{ as_name('substance') }} as substance,
        {{ as_name('drug_group') }} as drug_group
    from {{ ref('input_drug_list') }}
),

directory as (
    select * from {{ code_table('ndc_products') }}
),

settings as (
    select * from {{ ref('input_settings') }}
),

products as (
    select
        product,
        min(substance) as substance,
        min(drug_group) as drug_group
    from listed
    group by product
),

-- A substance that is listed under several groups says nothing of a prescription's group.
substances as (
    select
        substance,
        min(drug_group) as drug_group
    from listed
    group by substance
    having min(drug_group) = max(drug_group)
),

numbered as (
    select
        written.*,
        products.drug_group as listed_group,
        coalesce(written.substance, products.substance) as own_substance,
        case
            when {{ matches('written.ndc', '[0-9]{11}') }} then written.ndc
            when written.ndc is null and {{ matches('written.product', ndc_shape) }}
                then {{ as_ndc('written.product') }}
        end as package
    from written
    left join products on written.product = products.product
),

-- A labeler's number is below 1,000 or above 9,999. A code that seems to have one between came as
-- ten digits with no hyphens, and its zero belongs in its product or its package.
readings as (
    select package, substr(package, 1, 9) as product_ndc from numbered
    union
    select package, substr(package, 2, 9) from numbered
    where {{ matches('package', '0[1-9].*') }}
    union
    select package, substr(package, 2, 5) || '0' || substr(package, 7, 3) from numbered
    where {{ matches('package', '0[1-9].*') }}
),

packages as (
    select
        {% for column in ['product', 'substance', 'drug_class', 'route'] %}
            min({{ as_name('directory.' ~ column) }}) as {{ column }},
        {% endfor %}
        readings.package
    from readings
    inner join directory on readings.product_ndc = directory.product_ndc
    group by readings.package
    having count(*) = 1
),

-- So that a drug keeps its class in a package that the directory lacks.
classes as (
    select
        substance,
        min(drug_class) as drug_class
    from directory
    where substance in (select numbered.own_substance from numbered)
    group by substance
),

named as (
    select
        numbered.*,
        coalesce(packages.drug_class, lower(classes.drug_class)) as drug_class,
        packages.route,
        coalesce(numbered.own_substance, packages.substance) as full_substance,
        case
            when numbered.product <> numbered.ndc then numbered.product
            else coalesce(packages.product, numbered.product)
        end as full_product
    from numbered
    left join classes
        on numbered.own_substance = classes.substance and numbered.package is not null
    -- Where the data names another substance than the NDC has, the NDC tells nothing of it.
    left join packages
        on
            numbered.package = packages.package
            and (
                numbered.own_substance is null
                or instr(numbered.own_substance, substr(packages.substance, 1, 5)) > 0
                or instr(packages.substance, substr(numbered.own_substance, 1, 5)) > 0
            )
)

select
    named.ndc as written_ndc,
    named.product as written_product,
    named.substance as written_substance,
    named.drug_group as written_drug_group,
    named.route,
    coalesce(named.ndc, named.package) as ndc,
    named.full_substance as substance,
    case when settings.keeps_written_drugs then named.product else named.full_product end
        as product,
    coalesce(
        named.drug_group, named.listed_group, substances.drug_group,
        case when not settings.keeps_written_drugs then named.drug_class end
    ) as drug_group,
    case
        when settings.keeps_written_drugs
            then coalesce(named.substance, named.product, named.drug_group)
        else coalesce(named.full_substance, named.full_product, named.drug_group)
    end as drug
from named
cross join settings
left join substances on named.full_substance = substances.substance
