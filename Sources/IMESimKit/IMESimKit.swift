@_exported import IMECore
@_exported import IMECorpus
@_exported import IMEField
@_exported import IMEMeasurement
@_exported import IMEPolicy
@_exported import IMESearch
@_exported import IMESimulation
@_exported import IMETrace
