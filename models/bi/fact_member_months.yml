models:
  - name: fact_member_months
    description: >-
      One row per month in the data, age band and sex. Every measure can be summed, so a rate for
      any slice is one sum over another. Care counts if the patient was covered on the day its
      encounter started, or on its own date if it has no encounter.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [month_start, age_band, sex]}}
    columns:
      - name: month_start
        data_type: date
        description: The first day of the month.
      - name: age_band
        data_type: string
        description: 0-17, 18-44, 45-64, 65-79 or 80+, by age on 31 December of that year; or unknown.
      - name: sex
        data_type: string
        description: female, male, other or unknown.
      - name: covered_days
        data_type: bigint
        description: Days of cover that are in the data.
      - name: member_months
        data_type: double
        description: covered_days over the days of the month.
      - name: member_years
        data_type: double
        description: covered_days over the days of the year.
      - name: admissions
        data_type: bigint
        description: Stays that started in the month, after merging transfers.
      - name: emergency_visits
        data_type: bigint
        description: Emergency visits in the month.
      - name: followed_discharges
        data_type: bigint
        description: >-
          Discharges alive in the month whose next 30 days are in the data, and covered throughout
          or until death.
      - name: readmissions
        data_type: bigint
        description: >-
          Followed discharges with another stay, of any kind, starting 0 to 30 days later.
      - name: uncovered_admissions
        data_type: bigint
        description: Stays that started outside cover. They are not in admissions.
      - name: total_cost
        data_type: decimal(18, 2)
        description: Charges booked to the month. Null when the input has no charges at all.
      - name: inpatient_cost
        data_type: decimal(18, 2)
        description: The part of total_cost from inpatient encounters.
      - name: emergency_cost
        data_type: decimal(18, 2)
        description: The part of total_cost from emergency encounters.
      - name: outpatient_cost
        data_type: decimal(18, 2)
        description: The part of total_cost from outpatient encounters.
      - name: other_cost
        data_type: decimal(18, 2)
        description: The part of total_cost from other encounters, or from none.
      - name: uncovered_cost
        data_type: decimal(18, 2)
        description: Charges for care outside cover. They are not in total_cost.
      - name: prescription_cost
        data_type: decimal(18, 2)
        description: >-
          Prices of prescriptions, filled or not. They are not in total_cost. Null when the input
          has no prices.
