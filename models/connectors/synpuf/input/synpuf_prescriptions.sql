{{ connector('synpuf') }}

select
    desynpuf_id as patient_id,
    srvc_dt as date,
    prod_srvc_id as product,
    tot_rx_cst_amt as price,
    ptnt_pay_amt as copay,
    'true' as filled,
    source_file,
    source_line,
    {{ defect_by_key(
        'pde_id', ['srvc_dt', 'tot_rx_cst_amt', 'ptnt_pay_amt', 'prod_srvc_id', 'desynpuf_id']
    ) }} as defect
from {{ raw_table('synpuf', 'drug_events') }}
