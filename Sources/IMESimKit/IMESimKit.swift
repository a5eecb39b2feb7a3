@_exported import IMECorpus
@_exported import IMEPolicy
@_exported import IMESearch
@_exported import IMESimulation
