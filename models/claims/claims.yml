models:
  - name: claim_lines
    description: One row per claim line of the chosen layout, with what its codes mean.
  - name: claim_line_repeats
    description: One row per line that another with its key repeats, reverses or outranks.
  - name: claim_versions
    description: One row per claim and change to it, with what it adds up to.
  - name: claim_cancellations
    description: One row per version of a claim that is not final, with the reason.
  - name: claim_final_lines
    description: One row per claim line, with why it does not count, if it does not.
  - name: claim_headers
    description: One row per medical claim, with its dates and its kind of care.
  - name: claim_encounters
    description: One row per medical claim, with the visit that it belongs to.
  - name: claim_visits
    description: The input contract's visits, one for each claim that leads one.
  - name: claim_charges
    description: The input contract's charges, one for each medical line with an amount.
  - name: claim_diagnoses
    description: The input contract's diagnoses, once for each visit.
  - name: claim_surgeries
    description: The input contract's surgeries, once for each visit.
  - name: claim_prescriptions
    description: The input contract's prescriptions, one for each pharmacy line.
  - name: claim_notices
    description: One row per reason for which lines do not count.
