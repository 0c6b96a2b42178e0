{{ connector('synpuf') }}

{{ left_out('beneficiary', 'the cover of a year with no month of Part A', ref('synpuf_years')) }}
where months = 0 and defect is null
