{{ connector('synpuf') }}

{{ claims_with_visits(ref('synpuf_lines')) }}
