@_exported import IMECatalog
@_exported import IMEComposition
@_exported import IMEMeasurement
@_exported import IMEPolicy
@_exported import IMESimulation
