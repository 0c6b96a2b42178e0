models:
  - name: panels
    description: >-
      One row per year and clinician, with all the covered care of the members attributed to them,
      whoever gave it. Ratios are null for a panel of under 20 members.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [year, provider_id]}
    columns:
      - name: year
        data_type: integer
        description: The calendar year.
      - name: provider_id
        data_type: string
        description: The clinician, as in marts.attribution.
      - name: members
        data_type: bigint
        description: The members attributed.
      - name: member_months
        data_type: double
        description: Their months of cover.
      - name: cost
        data_type: decimal(18, 2)
        description: Their charges and prescriptions. Null when the input has no charges.
      - name: expected_cost
        data_type: decimal(18, 2)
        description: >-
          What attributed members of the same age band, sex and number of Elixhauser conditions cost
          in as many months of that year.
      - name: cost_ratio
        data_type: double
        description: cost over expected_cost.
      - name: cost_ratio_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: cost_ratio_high
        data_type: double
        description: Upper end of that interval.
      - name: admission_ratio
        data_type: double
        description: admissions over expected_admissions.
      - name: admission_ratio_low
        data_type: double
        description: Lower end of its 95% interval.
      - name: admission_ratio_high
        data_type: double
        description: Upper end of that interval.
      - name: admissions
        data_type: bigint
        description: Their stays.
      - name: expected_admissions
        data_type: double
        description: As expected_cost, for stays.

unit_tests:
  - name: a_panel_is_compared_with_members_like_its_own
    description: The members of a and b are alike, and cost 100 and 300. Those of c are sicker.
    model: panels
    given:
      - input: ref('dim_date')
        format: csv
        rows: |
          month_start,is_in_data
          2024-01-01,true
      - input: ref('attribution')
        format: sql
        rows: |
          select n::varchar as patient_id, 2024 as year, ['a', 'b', 'c'][n // 20 + 1] as provider_id
          from range(42) as people (n)
      - input: ref('patient_years')
        format: sql
        rows: |
          select n::varchar as patient_id, 2024 as year, if(n < 40, 0, n - 37) as elixhauser_count
          from range(42) as people (n)
      - input: ref('member_months')
        format: sql
        rows: |
          select
              n::varchar as patient_id, date '2024-01-01' as month_start, '80+' as age_band,
              'male' as sex, 1.0 as member_months, [150, 350, 9050][n // 20 + 1] as total_cost,
              60 as uncovered_cost, 10 as prescription_cost, 0 as uncovered_prescription_cost,
              (n < 4)::int as admissions
          from range(42) as people (n)
    expect:
      format: csv
      rows: |
        provider_id,members,cost,expected_cost,cost_ratio,admissions,expected_admissions,admission_ratio
        a,20,2000,4000,0.5,4,2,2
        b,20,6000,4000,1.5,0,2,0
        c,2,18000,18000,,0,0,
