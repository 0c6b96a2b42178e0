# Lists that no publisher's file here supplies. All are model-labelled.
# A code stands for all that start with it.
codes:
  diagnosis:
    kidney_failure: {icd9: 5856 V451 V4511, icd10: N186 Z992 I120 I1311 I132}
    # The PQI in ICD-9-CM.
    pqi_01: {icd9: 2501 2502 2503}
    pqi_03: {icd9: 2504 2505 2506 2507 2508 2509}
    copd: {icd9: 4910 4911 49120 49121 49122 4918 4919 492 494 496}
    asthma: {icd9: 493}
    respiratory_anomaly: {icd9: 2770 5166 74721 7483 7484 7485 7486 7488 7489 7503 7593 7707}
    pqi_07: {icd9: 4010 4019 40200 40210 40290 40300 40310 40390 40400 40410 40490}
    kidney_disease: {icd9: 40300 40310 40390 40400 40410 40490}
    pqi_08: {icd9: 39891 40201 40211 40291 40401 40403 40411 40413 40491 40493 428}
    pqi_11: {icd9: 481 4822 4823 48241 48242 4829 483 485 486}
    sickle_cell: {icd9: 28241 28242 2826}
    pqi_12: {icd9: 5901 5902 5903 5908 5909 5950 5959 5990}
    urinary_disorder: {icd9: 5900 5937 7530 7531 7532 7533 7534 7535 7536 7538 7539}
    immunocompromised:
      icd9: >-
        042 1363 1992 23873 23876 23877 23879 260 261 262 279 28409 2841 2880 2881 2882 2884 2885
        28953 28983 40301 40311 40391 40402 40403 40412 40413 40492 40493 5793 5855 5856 9968 V420
        V421 V426 V427 V428 V4511 V560 V561 V562
    pqi_14: {icd9: 25002 25003}
    diabetes: {icd9: 250}
    traumatic_amputation: {icd9: 895 896 897}
    obstetric: {icd9: 63 64 65 66 67}
  procedure:
    potentially_planned_procedure: {icd9: 301 3029 303 304 3174 346 3818 5503 5504 9426 9427}
    cardiac_procedure:
      icd9: >-
        0050 0051 0052 0053 0054 0056 0057 0066 1751 1752 1755 35 36 3731 3732 3733 3734 3735 3736
        3737 3741 375 376 377 378 3794 3795 3796 3797 3798 3826
    dialysis_access: {icd9: 3895 3927 3929 3942 3943 3993 3994}
    immunocompromised: {icd9: 0018 335 336 3751 410 505 528 5569}
    amputation: {icd9: 8410 8412 8413 8414 8415 8416 8417 8418 8419}

# By class, each ingredient with its other names and its brands since 2019. The last three classes
# are not measured: they rule a patient or a fill out.
drugs:
  statins: >-
    atorvastatin/atorvaliq fluvastatin lovastatin pitavastatin pravastatin rosuvastatin/roszet
    simvastatin
  ras_antagonists: >-
    aliskiren azilsartan benazepril candesartan captopril cilazapril enalapril eprosartan
    fosinopril imidapril irbesartan lisinopril losartan moexipril olmesartan perindopril quinapril
    ramipril telmisartan trandolapril valsartan zofenopril
  diabetes_drugs: >-
    metformin/trijardy chlorpropamide gliclazide glimepiride glipizide glyburide/glibenclamide
    tolazamide tolbutamide pioglitazone rosiglitazone alogliptin linagliptin/trijardy saxagliptin
    sitagliptin/zituvio vildagliptin albiglutide dulaglutide exenatide liraglutide lixisenatide
    semaglutide/rybelsus tirzepatide/mounjaro nateglinide repaglinide bexagliflozin/brenzavvy
    canagliflozin dapagliflozin empagliflozin/trijardy ertugliflozin
  insulin: insulin/lyumjev/semglee/rezvoglar
  sacubitril: sacubitril
  weight_loss: saxenda wegovy zepbound
