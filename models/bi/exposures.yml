exposures:
  - name: superset_dashboard
    label: Superset dashboard
    type: dashboard
    description: The dashboard in bi/superset/.
    owner: {name: wardhouse}
    depends_on:
      - ref('adherence')
      - ref('admission_rates')
      - ref('avoidable_admissions')
      - ref('care_gaps')
      - ref('cost_and_use')
      - ref('cost_trend')
      - ref('coverage')
      - ref('dim_drug')
      - ref('fact_prescriptions')
      - ref('hcc_recapture')
      - ref('measures')
      - ref('monthly_costs')
      - ref('panels')
      - ref('patient_conditions')
      - ref('patient_hcc')
      - ref('patient_risk')
      - ref('prevalence')
      - ref('subgroup_metrics')
      - ref('worklist')

  - name: star_schema
    label: Star schema
    type: analysis
    description: The facts and dimensions to load into a BI tool's own model.
    owner: {name: wardhouse}
    depends_on:
      - ref('patients')
      - ref('dim_date')
      - ref('dim_diagnosis')
      - ref('dim_drug')
      - ref('dim_provider')
      - ref('encounters')
      - ref('encounter_costs')
      - ref('fact_diagnoses')
      - ref('fact_member_months')
      - ref('fact_prescriptions')
      - ref('member_months')
      - ref('member_services')
      - ref('charges')
      - ref('procedures')
      - ref('patient_risk')
      - ref('readmission_risk')

  - name: care_team_list
    label: Care team's list
    type: application
    description: The patients to contact, as `wardhouse export bi.worklist` writes them.
    owner: {name: wardhouse}
    depends_on:
      - ref('worklist')
