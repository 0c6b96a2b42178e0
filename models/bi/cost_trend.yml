models:
  - name: cost_trend
    description: >-
      One row per year, value of a dimension and service category, with the change in cost per
      member-month since the year before and its three parts. A group needs members in both years.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [year, dimension, value, service_category]}
    columns:
      - name: year
        data_type: integer
        description: The later of the two years.
      - name: dimension
        data_type: string
        description: >-
          `(all)`, payer, plan, or a column named under `dimensions`.
      - name: value
        data_type: string
        description: Its value in each month; unknown where there is none, and `(all)` for `(all)`.
      - name: service_category
        data_type: string
        description: As in marts.member_services, or `(all)`, which includes prescriptions.
      - name: months
        data_type: integer
        description: The calendar months that are whole in both years. Only those are compared.
      - name: prior_cost_per_member_month
        data_type: double
        description: In those months of the year before.
      - name: cost_per_member_month
        data_type: double
        description: In those months of this year.
      - name: change
        data_type: double
        description: The difference, which is the sum of the three effects.
      - name: mix_effect
        data_type: double
        description: The part from members' ages and sexes changing, at last year's use and prices.
      - name: use_effect
        data_type: double
        description: The part from more or fewer units for each member, at last year's prices.
      - name: price_effect
        data_type: double
        description: The part from cost per unit, which includes more being done in each.
      - name: trend
        data_type: double
        description: change as a share of prior_cost_per_member_month.

unit_tests:
  - name: a_change_splits_into_mix_use_and_price
    description: >-
      Only January is whole in both years. With this year's members, last year's would have had 8
      visits at 100 for 4 member-months; there were 10, at 110. Each patient stands for several.
    model: cost_trend
    given:
      - input: ref('dim_date')
        format: sql
        rows: |
          select day::date as date, date_trunc('month', day)::date as month_start, true as is_in_data
          from generate_series(date '2023-01-01', date '2024-02-10', interval 1 day) as days (day)
      - input: ref('int_patients')
        format: csv
        rows: |
          patient_id,birth_date,sex
          young,1990-01-01,female
          old,1930-01-01,female
      - input: ref('member_dimensions')
        format: csv
        rows: |
          patient_id,dimension,value,start_date,end_date
          young,plan,gold,2023-01-01,2024-02-29
      - input: ref('member_months')
        format: csv
        rows: |
          patient_id,month_start,age_band,sex,member_months
          young,2023-01-01,18-44,female,3
          old,2023-01-01,80+,female,1
          old,2023-02-01,80+,female,1
          young,2024-01-01,18-44,female,2
          old,2024-01-01,80+,female,2
          old,2024-02-01,80+,female,1
      - input: ref('member_services')
        format: csv
        rows: |
          patient_id,month_start,service_category,is_covered,units,cost
          young,2023-01-01,office,true,3,300
          old,2023-01-01,office,true,3,300
          old,2023-02-01,office,true,1,9000
          young,2024-01-01,office,true,2,220
          old,2024-01-01,office,true,8,880
          old,2024-01-01,office,false,1,7000
          old,2024-01-01,hospice,true,1,40
          old,2024-02-01,office,true,1,5000
    expect:
      format: csv
      rows: |
        value,service_category,months,prior_cost_per_member_month,change,mix_effect,use_effect,price_effect
        (all),(all),1,150,135,50,60,25
        (all),office,1,150,125,50,50,25
        (all),hospice,1,0,10,0,10,0
        gold,(all),1,100,10,0,0,10
        gold,office,1,100,10,0,0,10
        unknown,(all),1,300,160,0,120,40
        unknown,office,1,300,140,0,100,40
        unknown,hospice,1,0,20,0,20,0
