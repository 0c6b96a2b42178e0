sources:
  - name: synpuf
    description: CMS's 2008-2010 Data Entrepreneurs' Synthetic Public Use File.
    schema: raw
    config:
      meta:
        dimensions: {patients: beneficiary, coverage: beneficiary}
    tables:
      - name: beneficiary
        description: One row per person and year. Only the file's name has the year.
        config: {meta: {required: true, files: ["*beneficiary_summary*"]}}
        columns:
          - {name: desynpuf_id, config: {meta: {kind: id, required: true}}}
          - {name: bene_birth_dt, config: {meta: {kind: date, required: true, full_year: true}}}
          - {name: bene_death_dt, config: {meta: {kind: date}}}
          - {name: bene_sex_ident_cd}
          - {name: bene_esrd_ind}
          - {name: bene_hi_cvrage_tot_mons, config: {meta: {required: true}}}
          - {name: bene_smi_cvrage_tot_mons, config: {meta: {kind: number}}}
          - {name: bene_hmo_cvrage_tot_mons, config: {meta: {kind: number}}}
          - {name: plan_cvrg_mos_num, config: {meta: {kind: number}}}
          - {name: sp_alzhdmta}
          - {name: sp_chf}
          - {name: sp_chrnkidn}
          - {name: sp_cncr}
          - {name: sp_copd}
          - {name: sp_depressn}
          - {name: sp_diabetes}
          - {name: sp_ischmcht}
          - {name: sp_osteoprs}
          - {name: sp_ra_oa}
          - {name: sp_strketia}
          - {name: medreimb_ip, config: {meta: {kind: money}}}
          - {name: benres_ip, config: {meta: {kind: money}}}
          - {name: pppymt_ip, config: {meta: {kind: money}}}
          - {name: medreimb_op, config: {meta: {kind: money}}}
          - {name: benres_op, config: {meta: {kind: money}}}
          - {name: pppymt_op, config: {meta: {kind: money}}}
          - {name: medreimb_car, config: {meta: {kind: money}}}
          - {name: benres_car, config: {meta: {kind: money}}}
          - {name: pppymt_car, config: {meta: {kind: money}}}

      - name: inpatient
        description: One row per segment of a hospital's claim for a stay.
        config: {meta: {required: true, files: ["*inpatient_claims*"]}}
        columns:
          - {name: desynpuf_id, config: {meta: {kind: id, required: true}}}
          - {name: clm_id, config: {meta: {kind: id, required: true}}}
          - {name: clm_from_dt, config: {meta: {kind: date, required: true}}}
          - {name: clm_thru_dt, config: {meta: {kind: date}}}
          - {name: segment}
          - {name: prvdr_num, config: {meta: {kind: id, whole: true}}}
          - {name: at_physn_npi, config: {meta: {kind: id, whole: true}}}
          - {name: clm_pmt_amt, config: {meta: {kind: money, required: true}}}
          - {name: nch_prmry_pyr_clm_pd_amt, config: {meta: {kind: money}}}
          - {name: nch_bene_blood_ddctbl_lblty_am, config: {meta: {kind: money}}}
          - {name: clm_admsn_dt, config: {meta: {kind: date}}}
          - {name: nch_bene_dschrg_dt, config: {meta: {kind: date}}}
          - {name: clm_pass_thru_per_diem_amt, config: {meta: {kind: money}}}
          - {name: clm_utlztn_day_cnt, config: {meta: {kind: number}}}
          - {name: nch_bene_ip_ddctbl_amt, config: {meta: {kind: money}}}
          - {name: nch_bene_pta_coinsrnc_lblty_am, config: {meta: {kind: money}}}
          - {name: icd9_dgns_cd, config: {meta: {kind: id, numbered: 10}}}
          - {name: icd9_prcdr_cd_1, config: {meta: {kind: id}}}

      - name: outpatient
        description: One row per segment of a facility's outpatient claim.
        config: {meta: {files: ["*outpatient_claims*"]}}
        columns:
          - {name: desynpuf_id, config: {meta: {kind: id, required: true}}}
          - {name: clm_id, config: {meta: {kind: id, required: true}}}
          - {name: clm_from_dt, config: {meta: {kind: date, required: true}}}
          - {name: clm_thru_dt, config: {meta: {kind: date}}}
          - {name: segment}
          - {name: prvdr_num, config: {meta: {kind: id, whole: true}}}
          - {name: at_physn_npi, config: {meta: {kind: id, whole: true}}}
          - {name: clm_pmt_amt, config: {meta: {kind: money, required: true}}}
          - {name: nch_prmry_pyr_clm_pd_amt, config: {meta: {kind: money}}}
          - {name: nch_bene_blood_ddctbl_lblty_am, config: {meta: {kind: money}}}
          - {name: nch_bene_ptb_ddctbl_amt, config: {meta: {kind: money}}}
          - {name: nch_bene_ptb_coinsrnc_amt, config: {meta: {kind: money}}}
          - {name: icd9_dgns_cd, config: {meta: {kind: id, numbered: 10}}}
          - {name: icd9_prcdr_cd_1, config: {meta: {kind: id}}}
          - {name: hcpcs_cd, config: {meta: {kind: id, whole: true, numbered: 45}}}

      - name: carrier
        description: One row per doctor's or supplier's claim, with up to 13 lines side by side.
        config: {meta: {files: ["*carrier_claims*"]}}
        columns:
          - {name: desynpuf_id, config: {meta: {kind: id, required: true}}}
          - {name: clm_id, config: {meta: {kind: id, required: true}}}
          - {name: clm_from_dt, config: {meta: {kind: date, required: true}}}
          - {name: clm_thru_dt, config: {meta: {kind: date}}}
          - {name: prf_physn_npi_1, config: {meta: {kind: id, whole: true}}}
          - {name: icd9_dgns_cd, config: {meta: {kind: id, numbered: 8}}}
          - {name: line_icd9_dgns_cd, config: {meta: {kind: id, numbered: 13}}}
          - {name: hcpcs_cd, config: {meta: {kind: id, whole: true, numbered: 13}}}
          - {name: line_prcsg_ind_cd, config: {meta: {numbered: 13}}}
          - {name: line_nch_pmt_amt, config: {meta: {kind: money, numbered: 13}}}
          - {name: line_bene_prmry_pyr_pd_amt, config: {meta: {kind: money, numbered: 13}}}
          - {name: line_bene_ptb_ddctbl_amt, config: {meta: {kind: money, numbered: 13}}}
          - {name: line_coinsrnc_amt, config: {meta: {kind: money, numbered: 13}}}
          - {name: line_alowd_chrg_amt, config: {meta: {kind: money, numbered: 13}}}

      - name: drug_events
        description: One row per prescription filled.
        config: {meta: {files: ["*prescription_drug_events*"]}}
        columns:
          - {name: desynpuf_id, config: {meta: {kind: id, required: true}}}
          - {name: pde_id, config: {meta: {kind: id, required: true}}}
          - {name: srvc_dt, config: {meta: {kind: date, required: true}}}
          - {name: prod_srvc_id, config: {meta: {kind: id, required: true}}}
          - {name: qty_dspnsd_num, config: {meta: {kind: number}}}
          - {name: days_suply_num, config: {meta: {kind: number}}}
          - {name: ptnt_pay_amt, config: {meta: {kind: money}}}
          - {name: tot_rx_cst_amt, config: {meta: {kind: money}}}
