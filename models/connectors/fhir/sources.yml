# Each table is a type of resource, and each column one of its elements. Nothing else is stored.
# A `shape` lists the parts that are kept; reading/fhir/elements.py defines its types.
sources:
  - name: fhir
    description: FHIR R4 resources. Every table also has id, full_url, updated and place.
    schema: raw
    tables:
      - name: Patient
        description: One per person.
        config: {meta: {required: true, files: []}}
        columns:
          - &status {name: status}
          - &keys {name: keys, config: {meta: {element: identifier, shape: identifiers}}}
          - {name: gender}
          - {name: birthDate}
          - {name: deceasedDateTime}
          - {name: deceasedBoolean}
          - {name: link, config: {meta: {shape: [{type: string, other: reference}]}}}

      - name: Coverage
        description: One per span of insurance.
        config: &by_content {meta: {files: []}}
        columns:
          - *status
          - {name: subject, config: {meta: {element: beneficiary, shape: reference}}}
          - {name: period, config: {meta: {shape: &period {start: string, end: string}}}}
          - {name: type, config: {meta: {shape: codes}}}
          - {name: payor, config: {meta: {shape: [payer]}}}
          - {name: plan, config: {meta: {element: class, shape: plan}}}

      - name: Encounter
        description: One per visit or stay.
        config: *by_content
        columns:
          - *status
          - *keys
          - &subject {name: subject, config: {meta: {shape: reference}}}
          - {name: class, config: {meta: {shape: code}}}
          - {name: type, config: {meta: {shape: [codes]}}}
          - {name: priority, config: {meta: {shape: codes}}}
          - {name: period, config: {meta: {shape: *period}}}
          - {name: participant, config: {meta: {shape: [{type: [codes], individual: provider}]}}}
          - {name: serviceProvider, config: {meta: {shape: provider}}}
          - {name: reasonCode, config: {meta: {shape: [codings]}}}
          - {name: reasonReference, config: {meta: {shape: [reference]}}}
          - {name: diagnosis, config: {meta: {shape: [{condition: reference, rank: string}]}}}
          - name: hospitalization
            config: {meta: {shape: {admitSource: codes, dischargeDisposition: codes}}}

      - name: Condition
        description: One per diagnosis or problem.
        config: *by_content
        columns:
          - *status
          - *keys
          - *subject
          - &encounter {name: encounter, config: {meta: {shape: reference}}}
          - {name: verificationStatus, config: {meta: {shape: codes}}}
          - {name: code, config: {meta: {shape: codings}}}
          - {name: recordedDate}
          - {name: onsetDateTime}
          - {name: onsetPeriod, config: {meta: {shape: *period}}}

      - name: Procedure
        description: One per procedure.
        config: *by_content
        columns:
          - *status
          - *subject
          - *encounter
          - {name: code, config: {meta: {shape: codings}}}
          - {name: performedDateTime}
          - {name: performedPeriod, config: {meta: {shape: *period}}}

      - name: Observation
        description: One per result, or set of results.
        config: *by_content
        columns:
          - *status
          - *subject
          - *encounter
          - {name: code, config: {meta: {shape: named}}}
          - {name: effectiveDateTime}
          - {name: effectiveInstant}
          - {name: effectivePeriod, config: {meta: {shape: *period}}}
          - {name: issued}
          - name: valueQuantity
            config: {meta: {shape: &result {value: string, comparator: string, code: string, unit: string}}}
          - {name: valueInteger}
          - name: component
            config: {meta: {shape: [{code: named, valueQuantity: *result, valueInteger: string}]}}

      - name: Medication
        description: Names the drug of a request or a dispense.
        config: *by_content
        columns:
          - *keys
          - {name: code, config: {meta: {shape: named}}}

      - name: MedicationRequest
        description: One per prescription.
        config: *by_content
        columns:
          - *status
          - *keys
          - *subject
          - *encounter
          - {name: intent}
          - {name: doNotPerform}
          - {name: authoredOn}
          - &drug {name: medicationCodeableConcept, config: {meta: {shape: named}}}
          - &drug_reference {name: medicationReference, config: {meta: {shape: reference}}}
          - &drug_name {name: medicationName, config: {meta: {element: medicationReference, shape: display}}}
          - &drugs {name: contained, config: {meta: {shape: [{id: string, code: named}]}}}

      - name: MedicationDispense
        description: One per fill.
        config: *by_content
        columns:
          - *status
          - *subject
          - {name: encounter, config: {meta: {element: context, shape: reference}}}
          - {name: authorizingPrescription, config: {meta: {shape: [reference]}}}
          - {name: whenHandedOver}
          - {name: whenPrepared}
          - {name: quantity, config: {meta: {shape: &number {value: string}}}}
          - {name: daysSupply, config: {meta: {shape: {value: string, code: string}}}}
          - *drug
          - *drug_reference
          - *drug_name
          - *drugs

      - name: ExplanationOfBenefit
        description: One per claim, as CARIN or CMS's Blue Button writes it.
        config: *by_content
        columns:
          - *status
          - *keys
          - {name: subject, config: {meta: {element: patient, shape: reference}}}
          - {name: use}
          - {name: outcome}
          - {name: type, config: {meta: {shape: codings}}}
          - {name: subType, config: {meta: {shape: codes}}}
          - {name: billablePeriod, config: {meta: {shape: *period}}}
          - {name: claim, config: {meta: {shape: reference}}}
          - name: related
            config: {meta: {shape: [{relationship: codes, claim: reference, reference: identifier}]}}
          - {name: prescription, config: {meta: {shape: reference}}}
          - {name: provider, config: {meta: {shape: provider}}}
          - {name: careTeam, config: {meta: {shape: [{provider: provider, role: codes}]}}}
          - {name: contained, config: {meta: {shape: [{id: string, identifier: provider_ids}]}}}
          - {name: extension, config: {meta: {shape: &extensions [{url: string, valueCoding: code}]}}}
          - {name: facility, config: {meta: {shape: {extension: *extensions}}}}
          - name: supportingInfo
            config:
              meta:
                shape: [{category: codes, code: codes, timingPeriod: *period, valueQuantity: *number}]
          - name: diagnosis
            config:
              meta:
                shape:
                  - sequence: string
                    diagnosisCodeableConcept: codings
                    type: [codes]
                    onAdmission: codes
                    extension: *extensions
          - {name: procedure, config: {meta: {shape: [{procedureCodeableConcept: codings}]}}}
          - name: item
            config:
              meta:
                shape:
                  - encounter: [reference]
                    revenue: codings
                    productOrService: named
                    servicedDate: string
                    servicedPeriod: *period
                    locationCodeableConcept: codes
                    quantity: *number
                    adjudication: &amounts
                      - {category: codes, amount: &money {value: string, currency: string}}
          - {name: adjudication, config: {meta: {shape: *amounts}}}
          - {name: total, config: {meta: {shape: *amounts}}}
          - {name: payment, config: {meta: {shape: {type: codes, date: string, amount: *money}}}}
          - name: benefitBalance
            config: {meta: {shape: [{financial: [{type: codes, usedMoney: *money}]}]}}

      - name: Organization
        description: Names a payer, and gives a facility's numbers.
        config: *by_content
        columns:
          - {name: keys, config: {meta: {element: identifier, shape: provider_keys}}}
          - &numbers {name: numbers, config: {meta: {element: identifier, shape: provider_ids}}}
          - {name: name}

      - name: Practitioner
        description: Gives a clinician's NPI.
        config: *by_content
        columns:
          - *numbers
