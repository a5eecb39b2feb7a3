import Foundation
import IMEPolicy

/// A file that is either written whole or left as it was.
package struct OutputFile: Sendable {
    package let path: String
    private let destination: URL

    /// Fails now if writing is sure to fail later, so that a long run is not wasted.
    package init(path: String) throws(InputError) {
        self.path = path
        destination = URL(fileURLWithPath: path).resolvingSymlinksInPath()
        let folder = destination.deletingLastPathComponent().path
        if path.isEmpty || mode.map({ $0 & S_IFMT }) == S_IFDIR {
            throw InputError("cannot be written: it is a folder", file: path)
        }
        if (mode != nil && access(path, W_OK) != 0) || (isReplaceable && access(folder, W_OK) != 0) {
            throw .failedWrite(to: path)
        }
    }

    /// Whether an ordinary file stands there already.
    package var isStored: Bool { mode != nil && isReplaceable }

    package func write(_ text: String) throws { try write(Array(text.utf8)) }

    package func write(_ bytes: [UInt8]) throws {
        try InputError.locating(file: path) {
            guard isReplaceable else { return try Self.write(bytes, to: path, flags: 0) }
            let folder = destination.deletingLastPathComponent()
            let draft = folder.appendingPathComponent(".imesim-\(UUID().uuidString)").path
            try Interruption.deferring {
                defer { unlink(draft) }
                try Self.write(bytes, to: draft, flags: O_CREAT | O_EXCL)
                if let mode { chmod(draft, mode & 0o777) }
                guard rename(draft, destination.path) == 0 else { throw InputError.failedWrite() }
            }
        }
    }

    private var mode: mode_t? {
        var status = stat()
        return stat(path, &status) == 0 ? status.st_mode : nil
    }

    /// A device or a pipe has to be written in place.
    private var isReplaceable: Bool { !path.hasPrefix("/dev/std") && mode.map { $0 & S_IFMT == S_IFREG } ?? true }

    private static func write(_ bytes: [UInt8], to path: String, flags: Int32) throws(InputError) {
        let descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0o666)
        guard descriptor >= 0 else { throw .failedWrite() }
        defer { close(descriptor) }
        try writeAll(bytes, to: descriptor)
        // Some file systems report a full disk only here.
        if flags & O_CREAT != 0, fsync(descriptor) != 0 { throw .failedWrite() }
    }
}

/// Holds Ctrl-C and its kin back while a draft file exists, then lets the signal take its course.
private enum Interruption {
    nonisolated(unsafe) private static var received: sig_atomic_t = 0
    private static let lock = NSLock()

    static func deferring(_ work: () throws -> Void) rethrows {
        lock.lock()
        received = 0
        let handlers = [SIGINT, SIGTERM, SIGHUP].map { ($0, signal($0) { Interruption.received = $0 }) }
        defer {
            for (number, handler) in handlers { signal(number, handler) }
            if received != 0 { raise(received) }
            lock.unlock()
        }
        try work()
    }
}
