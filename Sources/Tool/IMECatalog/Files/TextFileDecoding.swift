import IMEPolicy
import IMESupport
import IMESystem

extension TextFile {
    /// In any usual encoding, which is detected. The path `-` is standard input.
    package init(path: String) throws {
        let (name, bytes) = try Self.contents(of: path)
        try self.init(name: name, bytes: bytes)
    }

    /// For a file whose encoding the user cannot name, so that no message suggests it.
    package init(name: String, bytes: [UInt8]) throws {
        do {
            try self.init(name: name, bytes: bytes, encoding: nil)
            encodingWarning?.settings = []
        } catch var error as InputError {
            error.settings = []
            throw error
        }
    }

    /// The encoding is detected if it is nil.
    package init(name: String, bytes: [UInt8], encoding: String?) throws {
        let decoded = try InputError.locating(file: name) { try TextDecoder.utf8(from: bytes, encoding: encoding) }
        try self.init(name: name, utf8: decoded.text)
        guard encoding == nil, decoded.encoding != "UTF-8" else { return }
        encodingWarning = InputWarning(
            "not UTF-8, so it was read as \(decoded.encoding)", settings: ["encoding"], file: name)
    }
}
