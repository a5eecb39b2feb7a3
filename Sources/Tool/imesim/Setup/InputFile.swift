import IMECatalog
import IMEPolicy
import IMESupport

extension TextFile {
    /// Reads a file that the user named, and tells them if its encoding had to be guessed.
    init(input path: String) throws {
        try self.init(path: path)
        if let encodingWarning { Terminal.warn("\(encodingWarning); if that is wrong, save it as UTF-8") }
    }
}
