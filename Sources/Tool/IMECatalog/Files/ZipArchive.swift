import IMEMatching
import IMEPolicy
import IMESystem

/// A zip in memory. Members are unpacked only when asked for, and never to disk.
final class ZipArchive {
    private struct Member {
        let isEncrypted: Bool
        let method: Int
        let checksum: Int
        let size: Int
        let packedSize: Int
        let offset: Int
    }

    /// Its files in order, without folders and what macOS adds.
    private(set) var paths: [String] = []
    private var members: [String: Member] = [:]
    private let bytes: [UInt8]
    private var unpacked = 0

    private static let damaged = InputError("the zip archive is damaged or cut off; download or save it again")
    private static let mostMembers = 100_000
    /// A 32-bit field holds this if its real value is in a Zip64 record.
    private static let seeZip64 = 0xFFFF_FFFF

    static func isZip(_ bytes: [UInt8]) -> Bool {
        bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0x50, 0x4B, 5, 6])
    }

    init(_ bytes: [UInt8]) throws(InputError) {
        self.bytes = bytes
        var (count, position) = try directory()
        guard count <= Self.mostMembers else {
            throw InputError("more than \(Self.mostMembers.counting("file")) in a zip archive, which is the limit")
        }
        for _ in 0..<count { position = try readEntry(at: position) }
    }

    func contents(of path: String) throws(InputError) -> [UInt8] {
        guard let member = members[path] else { throw InputError("the archive has no \(quoted(path))") }
        if member.isEncrypted { throw InputError("\(quoted(path)) is locked with a password; unzip it first") }
        guard member.method == 0 || member.method == 8 else {
            throw InputError("\(quoted(path)) is packed by a method other than Deflate; unzip it first")
        }
        // The stated size is checked before any work, and unpacking stops as soon as it proves false.
        unpacked += member.size
        guard unpacked <= Deflate.limit else { throw Deflate.tooLarge }
        guard try number(4, at: member.offset) == 0x0403_4B50 else { throw Self.damaged }
        let start = try member.offset + 30 + number(2, at: member.offset + 26) + number(2, at: member.offset + 28)
        let packed = try slice(member.packedSize, at: start)
        guard let contents = member.method == 0 ? Array(packed) : Deflate.inflate(packed, size: member.size),
            contents.count == member.size, Deflate.checksum(of: contents) == member.checksum
        else { throw Self.damaged }
        return contents
    }

    /// Finds the directory from the end record, which only a comment can follow.
    private func directory() throws(InputError) -> (count: Int, start: Int) {
        guard
            let end = bytes.indices.suffix(0xFFFF + 22).last(where: { bytes[$0...].starts(with: [0x50, 0x4B, 5, 6]) })
        else { throw Self.damaged }
        guard end >= 20, try number(4, at: end - 20) == 0x0706_4B50 else {
            return (try number(2, at: end + 10), try number(4, at: end + 16))
        }
        let end64 = try number(8, at: end - 12)
        return (try number(8, at: end64 + 32), try number(8, at: end64 + 48))
    }

    /// Reads one entry of the directory, and returns where the next one starts.
    private func readEntry(at entry: Int) throws(InputError) -> Int {
        guard try number(4, at: entry) == 0x0201_4B50 else { throw Self.damaged }
        let name = try slice(number(2, at: entry + 28), at: entry + 46)
        let extra = try slice(number(2, at: entry + 30), at: name.endIndex)
        // The extra field with the tag 1 lists the 64-bit values, in the order in which `field` is asked for them.
        var wide = extra.startIndex
        while wide < extra.endIndex, try number(2, at: wide) != 1 { wide += try 4 + number(2, at: wide + 2) }
        wide += 4
        func field(_ offset: Int) throws(InputError) -> Int {
            let narrow = try number(4, at: entry + offset)
            guard narrow == Self.seeZip64, wide < extra.endIndex else { return narrow }
            defer { wide += 8 }
            return try number(8, at: wide)
        }
        let member = Member(
            isEncrypted: try number(2, at: entry + 8) & 1 == 1, method: try number(2, at: entry + 10),
            checksum: try number(4, at: entry + 16), size: try field(24), packedSize: try field(20),
            offset: try field(42))
        let path = Self.path(from: Array(name))
        let isHidden = path.split(separator: "/").last?.hasPrefix("._") ?? true || path.hasPrefix("__MACOSX/")
        if !path.hasSuffix("/"), !isHidden, members.updateValue(member, forKey: path) == nil { paths.append(path) }
        return try extra.endIndex + number(2, at: entry + 32)
    }

    /// Japanese Windows writes names in CP932, and some of its tools write backslashes.
    private static func path(from bytes: [UInt8]) -> String {
        let utf8 = ["utf-8", "cp932"].lazy.compactMap { try? TextDecoder.utf8(from: bytes, encoding: $0).text }.first
        return String(decoding: utf8 ?? bytes, as: UTF8.self).mappingScalars { $0 == "\\" ? "/" : $0 }.nfc
    }

    private func slice(_ length: Int, at start: Int) throws(InputError) -> ArraySlice<UInt8> {
        guard start + length <= bytes.count else { throw Self.damaged }
        return bytes[start..<start + length]
    }

    /// Little-endian, and capped far past every limit so that sums cannot overflow.
    private func number(_ length: Int, at start: Int) throws(InputError) -> Int {
        Int(min(try slice(length, at: start).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }, 1 << 40))
    }
}
