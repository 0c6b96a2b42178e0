{{ events_in_marts('diagnoses', ['system', 'code', 'rank', 'present_on_admission']) }}
