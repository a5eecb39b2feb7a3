import IMECore
import IMEStorage
import IMEText

extension TextFile {
    /// In any usual encoding, which is detected unless it is named. The path `-` is standard input.
    package init(path: String, encoding: String? = nil) throws {
        let (name, bytes) = try Self.contents(of: path)
        try self.init(name: name, bytes: bytes, encoding: encoding)
    }

    package init(name: String, bytes: [UInt8], encoding: String? = nil) throws {
        let utf8 = try InputError.locating(file: name) { try TextDecoder.utf8(from: bytes, encoding: encoding) }
        try self.init(name: name, utf8: utf8)
    }
}
