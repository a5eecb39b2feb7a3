import CShims
import IMEPolicy

/// Unpacks through the system's zlib.
package enum Deflate {
    /// What one file may unpack to, in all: as much as a plain file may hold.
    package static let limit = Limit.fileSize.maximum
    package static let tooLarge = InputError("it unpacks to more than \(limit >> 20) MiB, which is the limit")

    package static func isGzip(_ bytes: [UInt8]) -> Bool { bytes.starts(with: [0x1F, 0x8B]) }

    package static func gunzip(_ bytes: [UInt8]) throws(InputError) -> [UInt8] {
        var output = [UInt8]()
        var rest = bytes[...]
        // Logs that were joined with cat are several streams.
        while rest.starts(with: [0x1F, 0x8B]) {
            let used = inflate(rest, windowBits: 16 + MAX_WBITS, onto: &output, stoppingPast: limit)
            if output.count > limit { throw tooLarge }
            guard let used else { throw InputError("the gzip file is damaged or cut off") }
            rest = rest.dropFirst(used)
        }
        return output
    }

    /// A zip's member; nil unless it comes to exactly `size` bytes.
    package static func inflate(_ bytes: ArraySlice<UInt8>, size: Int) -> [UInt8]? {
        var output: [UInt8] = []
        let used = inflate(bytes, windowBits: -MAX_WBITS, onto: &output, stoppingPast: size)
        return used != nil && output.count == size ? output : nil
    }

    package static func checksum(of bytes: [UInt8]) -> Int { Int(crc32(0, bytes, uInt(bytes.count))) }

    /// How many bytes the stream took up; nil if it did not reach its end.
    private static func inflate(
        _ bytes: ArraySlice<UInt8>, windowBits: Int32, onto output: inout [UInt8], stoppingPast most: Int
    ) -> Int? {
        // zlib keeps the stream's address, so it may not move.
        let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
        stream.initialize(to: z_stream())
        defer { stream.deallocate() }
        guard inflateInit2_(stream, windowBits, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK else {
            return nil
        }
        defer { inflateEnd(stream) }
        return bytes.withUnsafeBufferPointer { input in
            withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { chunk in
                stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                stream.pointee.avail_in = uInt(input.count)
                var status = Z_OK
                while status == Z_OK && output.count <= most {
                    stream.pointee.next_out = chunk.baseAddress
                    stream.pointee.avail_out = uInt(chunk.count)
                    status = CShims.inflate(stream, Z_NO_FLUSH)
                    output += UnsafeBufferPointer(rebasing: chunk.dropLast(Int(stream.pointee.avail_out)))
                }
                return status == Z_STREAM_END ? input.count - Int(stream.pointee.avail_in) : nil
            }
        }
    }
}
