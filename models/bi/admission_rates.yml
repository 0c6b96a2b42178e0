models:
  - name: admission_rates
    description: One row per calendar year in the data, with its use of hospitals for each 1,000.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [year]}}
    columns:
      - name: year
        data_type: integer
        description: The calendar year.
      - name: days_in_data
        data_type: bigint
        description: >-
          Its days from data_start to as_of. Rates of a part-year are yearly, with no allowance for
          season.
      - name: member_years
        data_type: double
        description: Days of cover that are in the data, over the days of the year.
      - name: admissions
        data_type: bigint
        description: Stays that started in cover, after merging transfers.
      - name: admissions_per_1000
        data_type: double
        description: Admissions for each 1,000 member-years.
      - name: emergency_visits
        data_type: bigint
        description: Emergency visits in cover.
      - name: emergency_visits_per_1000
        data_type: double
        description: Emergency visits for each 1,000 member-years.
      - name: followed_discharges
        data_type: bigint
        description: >-
          Discharges alive in the year whose next 30 days are in the data, and covered throughout or
          until death.
      - name: readmissions
        data_type: bigint
        description: >-
          Followed discharges with another stay, of any kind, starting 0 to 30 days later.
      - name: readmissions_per_1000_discharges
        data_type: double
        description: Readmissions for each 1,000 followed discharges. Null when there are none.
      - name: uncovered_admissions
        data_type: bigint
        description: Stays that started outside cover. They are in no rate.
      - name: months_with_few_visits
        data_type: bigint
        description: >-
          Months with under a tenth of the median month's visits. They make the rates too low.
      - name: is_cover_inferred
        data_type: boolean
        description: >-
          True when the input has no coverage table. Everyone in the files then counts as a member
          throughout, so rates are not those of an enrolled population.
      - name: index_stays
        data_type: bigint
        description: The index stays of marts.readmissions that ended in the year.
      - name: unplanned_readmissions
        data_type: bigint
        description: >-
          Those with an unplanned return within 30 days, by CMS's rules. Null where the measure is
          skipped; quality.measures says why.
      - name: unplanned_readmissions_per_1000_index_stays
        data_type: double
        description: Unplanned readmissions for each 1,000 index stays, not risk-adjusted.
      - name: avoidable_admissions
        data_type: bigint
        description: >-
          Stays that started in cover and meet one of AHRQ's Prevention Quality Indicators. Null
          where the measure is skipped.
      - name: avoidable_admissions_per_1000_adults
        data_type: double
        description: Avoidable admissions for each 1,000 member-years of adults, not risk-adjusted.
