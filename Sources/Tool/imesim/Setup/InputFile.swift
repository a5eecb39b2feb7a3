import Foundation
import IMECatalog
import IMEPolicy
import IMESupport

extension TextFile {
    /// Reads a file that the user named, and tells them if its encoding had to be guessed.
    init(input path: String) throws {
        try self.init(path: path)
        if let encodingWarning { Terminal.warn("\(encodingWarning); if that is wrong, save it as UTF-8") }
    }

    /// The baseline stored at `path`, or nil if an update is about to write the first one.
    /// An update reads it too, so that a file which is no baseline is never overwritten.
    static func baseline(at path: String, isUpdate: Bool) throws -> TextFile? {
        guard FileManager.default.fileExists(atPath: path) else {
            if isUpdate { return nil }
            throw InputError("there is no baseline here yet; --update writes one", file: path)
        }
        let file = try TextFile(path: path)
        return isUpdate && file.bytes.isEmpty ? nil : file
    }
}

extension String {
    /// A report travels, so it names a file without the folders of this machine.
    var shownPath: String {
        hasPrefix("/") || hasPrefix("file:") ? split(separator: "/").last.map(String.init) ?? "" : self
    }
}
