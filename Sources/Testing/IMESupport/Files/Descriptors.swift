import Foundation
import IMEPolicy

package func systemErrorMessage(_ code: Int32 = errno) -> String { String(cString: strerror(code)).lowercased() }

extension InputError {
    /// It gives the system's reason, so it must be made straight after the call that failed.
    static func failedWrite(to file: String? = nil) -> InputError {
        InputError("cannot be written: \(systemErrorMessage())", file: file)
    }
}

/// Appends what one read gives. Returns false at the end of the input.
package func readAvailable(from descriptor: Int32, into bytes: inout [UInt8]) throws(InputError) -> Bool {
    let count = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 1 << 16) { buffer in
        var count: Int
        repeat { count = read(descriptor, buffer.baseAddress, buffer.count) } while count < 0 && errno == EINTR
        bytes.append(contentsOf: buffer.prefix(max(0, count)))
        return count
    }
    if count < 0 { throw InputError("cannot be read: \(systemErrorMessage())") }
    return count > 0
}

package func writeAll(_ bytes: [UInt8], to descriptor: Int32) throws(InputError) {
    var done = 0
    while done < bytes.count {
        let count = bytes[done...].withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
        if count < 0 && errno != EINTR { throw .failedWrite() }
        done += max(0, count)
    }
}
