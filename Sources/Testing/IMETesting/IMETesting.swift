@_exported import IMEMatching
@_exported import IMEMeasurement
@_exported import IMEPolicy
