{{ connector('tuva') }}

{{ claims_with_visits(ref('tuva_lines')) }}
