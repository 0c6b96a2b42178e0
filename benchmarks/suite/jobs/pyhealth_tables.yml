# meps in the native layout, as PyHealth's BaseDataset reads it.
version: "1.0"
tables:
  patients:
    file_path: patients.csv
    patient_id: patient_id
    attributes: [birth_date, sex]
  coverage:
    file_path: coverage.csv
    patient_id: patient_id
    timestamp: start_date
    timestamp_format: "%Y-%m-%d"
    attributes: [end_date]
  visits:
    file_path: visits.csv
    patient_id: patient_id
    timestamp: start_date
    timestamp_format: "%Y-%m-%d"
    attributes: [setting, specialty]
  diagnoses:
    file_path: diagnoses.csv
    patient_id: patient_id
    timestamp: date
    timestamp_format: "%Y-%m-%d"
    attributes: [code]
  surgeries:
    file_path: surgeries.csv
    patient_id: patient_id
    timestamp: date
    timestamp_format: "%Y-%m-%d"
    attributes: [code]
  charges:
    file_path: charges.csv
    patient_id: patient_id
    timestamp: date
    timestamp_format: "%Y-%m-%d"
    attributes: [category, amount]
  measurements:
    file_path: measurements.csv
    patient_id: patient_id
    timestamp: date
    timestamp_format: "%Y-%m-%d"
    attributes: [name, value]
