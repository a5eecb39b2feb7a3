@_exported import IMEAudit
@_exported import IMEMatching
@_exported import IMEMeasurement
@_exported import IMEPolicy
