sources:
  - name: mimic
    description: The hosp module of MIMIC-IV, or MIMIC-III.
    schema: raw
    config:
      meta:
        shifted_dates: true
        other_files: [
          caregiver, chartevents, d_hcpcs, "d_icd_*", d_items, datetimeevents, demo_subject_id,
          diagnosis, drgcodes, edstays, emar, emar_detail, hcpcsevents, icustays, ingredientevents,
          inputevents, medrecon, microbiologyevents, outputevents, pharmacy, poe, poe_detail,
          procedureevents, provider, pyxis, triage, vitalsign, changelog, callout,
          caregivers, cptevents, d_cpt, "inputevents_*", noteevents, procedureevents_mv
        ]
    tables:
      - name: patients
        description: One row per person, with the year that anchors their dates (IV) or their birth (III).
        config:
          meta: {required: true, needs: [anchor_age and anchor_year and anchor_year_group or dob]}
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: gender}
          - {name: anchor_age}
          - {name: anchor_year}
          - {name: anchor_year_group}
          - {name: dob, config: {meta: {kind: date, full_year: true}}}
          - {name: dod, config: {meta: {kind: date}}}

      - name: admissions
        description: One row per hospital stay.
        config: {meta: {required: true}}
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: hadm_id, config: {meta: {kind: id, required: true}}}
          - {name: admittime, config: {meta: {kind: date, required: true}}}
          - {name: dischtime, config: {meta: {kind: date}}}
          - {name: admission_type}
          - {name: admit_provider_id, config: {meta: {kind: id}}}
          - {name: discharge_location}
          - {name: hospital_expire_flag}

      - name: transfers
        description: One row per stay in a ward or in the emergency department.
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: hadm_id, config: {meta: {kind: id, required: true}}}
          - {name: transfer_id, config: {meta: {kind: id, required: true, aliases: [row_id]}}}
          - {name: eventtype, config: {meta: {required: true}}}
          - {name: intime, config: {meta: {kind: date, required: true}}}
          - {name: outtime, config: {meta: {kind: date}}}

      - name: services
        description: One row per clinical service that cared for a stay.
        columns:
          - {name: hadm_id, config: {meta: {kind: id, required: true}}}
          - {name: transfertime, config: {meta: {kind: date}}}
          - {name: prev_service}
          - {name: curr_service, config: {meta: {required: true}}}

      - name: diagnoses_icd
        description: One row per billed diagnosis.
        config: {meta: {needs: [icd_code and icd_version or icd9_code]}}
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: hadm_id, config: {meta: {kind: id, required: true}}}
          - {name: seq_num}
          - {name: icd_code, config: {meta: {kind: id}}}
          - {name: icd_version}
          - {name: icd9_code, config: {meta: {kind: id}}}

      - name: procedures_icd
        description: One row per billed procedure.
        config: {meta: {needs: [icd_code and icd_version or icd9_code]}}
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: hadm_id, config: {meta: {kind: id, required: true}}}
          - {name: chartdate, config: {meta: {kind: date}}}
          - {name: icd_code, config: {meta: {kind: id}}}
          - {name: icd_version}
          - {name: icd9_code, config: {meta: {kind: id}}}

      - name: prescriptions
        description: One row per drug order.
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: hadm_id, config: {meta: {kind: id}}}
          - {name: starttime, config: {meta: {kind: date, aliases: [startdate]}}}
          - {name: drug_type}
          - {name: drug, config: {meta: {required: true}}}

      - name: labevents
        description: One row per laboratory result.
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: hadm_id, config: {meta: {kind: id}}}
          - {name: itemid, config: {meta: {kind: id, required: true}}}
          - {name: charttime, config: {meta: {kind: date, required: true}}}
          - {name: valuenum, config: {meta: {kind: number, required: true}}}
          - {name: valueuom}

      - name: d_labitems
        description: One row per laboratory test.
        columns:
          - {name: itemid, config: {meta: {kind: id, required: true}}}
          - {name: label, config: {meta: {required: true}}}
          - {name: fluid}

      - name: omr
        description: One row per height, weight, BMI or blood pressure.
        columns:
          - {name: subject_id, config: {meta: {kind: id, required: true}}}
          - {name: chartdate, config: {meta: {kind: date, required: true}}}
          - {name: result_name, config: {meta: {required: true}}}
          - {name: result_value, config: {meta: {required: true}}}
