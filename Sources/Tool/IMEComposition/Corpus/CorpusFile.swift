import IMECatalog
import IMEMeasurement
import IMESupport

extension Corpus {
    /// Reads JSON Lines, one trace a line, in any usual encoding.
    public init(contentsOfFile path: String) throws { try self.init(files: [TextFile(path: path)]) }
}
