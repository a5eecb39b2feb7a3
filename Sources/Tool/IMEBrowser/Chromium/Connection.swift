import Foundation
import IMEPolicy
import IMESupport

/// The DevTools protocol over a pair of sockets: JSON messages, each ended by a NUL. Any thread may use it.
final class Connection: @unchecked Sendable {
    enum Failure: Error {
        case timedOut
        case ended
        case refused(String)
    }

    /// Called on the reading thread, so it may post but never wait.
    typealias Listener = @Sendable (_ method: String, _ parameters: JSON) -> Void

    /// A command that is on its way.
    final class Call: @unchecked Sendable {
        fileprivate let session: String?
        private let finished = DispatchSemaphore(value: 0)
        private var result: Result<JSON, Failure> = .failure(.ended)

        fileprivate init(session: String?) { self.session = session }

        fileprivate func finish(_ result: Result<JSON, Failure>) {
            self.result = result
            finished.signal()
        }

        func reply(within milliseconds: Double) throws(Failure) -> JSON {
            guard finished.wait(timeout: .now() + milliseconds / 1000) == .success else { throw .timedOut }
            return try result.get()
        }
    }

    private let input: Int32
    private let lock = NSLock()
    private let writing = NSLock()
    private var calls: [Int: Call] = [:]
    private var listeners: [String: Listener] = [:]
    private var lastID = 0
    private var isOpen = true

    /// Takes over both descriptors.
    init(input: Int32, output: Int32) {
        self.input = input
        var patience = timeval(tv_sec: 10, tv_usec: 0)
        setsockopt(input, SOL_SOCKET, SO_SNDTIMEO, &patience, socklen_t(MemoryLayout<timeval>.size))
        Thread.detachNewThread { self.read(from: output) }
    }

    deinit { close(input) }

    var hasEnded: Bool { lock.withLock { !isOpen } }

    @discardableResult
    func post(_ method: String, _ parameters: JSON = [:], session: String? = nil) -> Call {
        let call = Call(session: session)
        let id: Int? = lock.withLock {
            guard isOpen else { return nil }
            lastID += 1
            calls[lastID] = call
            return lastID
        }
        guard let id else {
            call.finish(.failure(.ended))
            return call
        }
        let message: JSON = [
            "id": JSON(id), "method": .string(method), "params": parameters, "sessionId": JSON(session),
        ]
        var bytes: [UInt8] = []
        message.withoutNullMembers.write(to: &bytes)
        write(bytes + [0])
        return call
    }

    func listen(to session: String, _ listener: @escaping Listener) { lock.withLock { listeners[session] = listener } }

    /// Forgets a session, and ends the calls that it will never answer.
    func abandon(_ session: String) {
        lock.withLock {
            listeners[session] = nil
            for (id, call) in calls where call.session == session {
                calls[id] = nil
                call.finish(.failure(.ended))
            }
        }
    }

    /// A failure shows as a call that ends or times out.
    private func write(_ bytes: [UInt8]) {
        writing.withLock {
            var rest = bytes[...]
            while !rest.isEmpty {
                let sent = rest.withUnsafeBytes { send(input, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
                if sent < 0 && errno != EINTR { return }
                rest = rest.dropFirst(max(0, sent))
            }
        }
    }

    private func read(from output: Int32) {
        var received = [UInt8]()
        var searched = 0
        while (try? readAvailable(from: output, into: &received)) == true, received.count <= Limit.fileSize.maximum {
            var start = 0
            while let end = received[searched...].firstIndex(of: 0) {
                deliver(received[start..<end])
                start = end + 1
                searched = end + 1
            }
            received.removeFirst(start)
            searched = received.count
        }
        close(output)
        lock.withLock {
            isOpen = false
            for call in calls.values { call.finish(.failure(.ended)) }
            calls = [:]
            listeners = [:]
        }
    }

    private func deliver(_ bytes: ArraySlice<UInt8>) {
        let message = (try? JSON(parsing: bytes)) ?? Self.standIn(forUnreadable: bytes)
        if let id = message["id"]?.number.flatMap(Int.init(exactly:)) {
            let refusal = message["error"].map { Failure.refused($0["message"]?.string ?? "") }
            lock.withLock { calls.removeValue(forKey: id) }?.finish(
                refusal.map { .failure($0) } ?? .success(message["result"] ?? [:]))
        } else if let method = message["method"]?.string, let session = message["sessionId"]?.string {
            lock.withLock { listeners[session] }?(method, message["params"] ?? [:])
        }
    }

    /// A reply starts `{"id":12,`, which is enough to tell its caller.
    private static func standIn(forUnreadable bytes: ArraySlice<UInt8>) -> JSON {
        let id = Int(String(decoding: bytes.dropFirst(6).prefix { $0 != UInt8(ascii: ",") }, as: UTF8.self))
        return ["id": JSON(id), "error": ["message": "its reply cannot be read"]]
    }
}
