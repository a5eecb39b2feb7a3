@_exported import IMECore
@_exported import IMEMatching
@_exported import IMEMeasurement
@_exported import IMEPolicy
@_exported import IMETrace
