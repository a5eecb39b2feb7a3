import Foundation
import IMEMatching
import IMEPolicy

/// The one way from a tab to the network, which can be shut.
///
/// It is a SOCKS5 proxy (RFC 1928) on loopback, and the tab's whole browser context is given it. So it also carries
/// what no page script or DevTools session sees: shared and service workers, and every socket. It reads nothing of what
/// it carries.
final class NetworkGate: Sendable {
    let port: UInt16
    private let listener: Int32
    private let shut = Locked(false)

    #if os(Linux)
        private static let streamType = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    #else
        private static let streamType = SOCK_STREAM
    #endif

    init() throws(ServiceError) {
        let listener = socket(AF_INET, Self.streamType, 0)
        var address = sockaddr_in()
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, length) == 0 && listen(listener, 64) == 0 && getsockname(listener, $0, &length) == 0
            }
        }
        guard isListening else {
            throw ServiceError("cannot listen on loopback, which the browser's requests must pass through")
        }
        self.listener = listener
        port = address.sin_port.bigEndian
        Thread.detachNewThread { [shut] in
            defer { close(listener) }
            while case let browser = accept(listener, nil, nil), browser >= 0 || errno == EINTR || errno == ECONNABORTED
            {
                if browser >= 0 { Thread.detachNewThread { Self.serve(browser, unless: shut) } }
            }
        }
    }

    deinit {
        isShut = true
        shutdown(listener, Int32(SHUT_RDWR))
    }

    /// While it is, no connection opens, and one that the browser writes to is cut. Answers still come in.
    var isShut: Bool {
        get { shut.with { $0 } }
        set { shut.with { $0 = newValue } }
    }

    private static func serve(_ browser: Int32, unless shut: Locked<Bool>) {
        defer { close(browser) }
        guard let (host, port) = destination(askedOn: browser), !shut.with({ $0 }),
            let server = connection(to: host, port: port)
        else { return }
        defer { close(server) }
        var isOn: Int32 = 1
        for end in [browser, server] { setsockopt(end, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, 4) }
        guard write([5, 0, 0, 1, 0, 0, 0, 0, 0, 0], to: browser) else { return }
        _ = [(browser, server), (server, browser)].parallelMap(waitingThreads: 2) { source, target in
            while let bytes = read(upTo: 1 << 16, from: source), source == server || !shut.with({ $0 }),
                write(bytes, to: target)
            {}
            for end in [source, target] { shutdown(end, Int32(SHUT_RDWR)) }
        }
    }

    /// Chromium offers no authentication, and always gives a host by its name.
    private static func destination(askedOn browser: Int32) -> (host: String, port: Int)? {
        guard read(upTo: 16, from: browser)?.first == 5, write([5, 0], to: browser),
            let request = read(upTo: 300, from: browser),
            request.starts(with: [5, 1, 0, 3]), request.count > 4, request.count == 7 + Int(request[4])
        else { return nil }
        return (
            String(decoding: request.dropFirst(5).dropLast(2), as: UTF8.self),
            request.suffix(2).reduce(0) { $0 << 8 | Int($1) }
        )
    }

    private static func connection(to host: String, port: Int) -> Int32? {
        // As in a browser, every name under localhost is this machine, by either protocol.
        let isLocal = host == "localhost" || host.hasSuffix(".localhost")
        for name in isLocal ? ["127.0.0.1", "::1"] : [host] {
            var addresses: UnsafeMutablePointer<addrinfo>?
            guard getaddrinfo(name, String(port), nil, &addresses) == 0, let first = addresses else { continue }
            defer { freeaddrinfo(first) }
            for address in sequence(first: first.pointee, next: { $0.ai_next?.pointee })
            where address.ai_protocol == IPPROTO_TCP {
                let server = socket(address.ai_family, streamType, 0)
                if connect(server, address.ai_addr, address.ai_addrlen) == 0 { return server }
                close(server)
            }
        }
        return nil
    }

    private static func read(upTo limit: Int, from socket: Int32) -> [UInt8]? {
        let bytes = [UInt8](unsafeUninitializedCapacity: limit) { buffer, count in
            count = max(0, recv(socket, buffer.baseAddress, limit, 0))
        }
        return bytes.isEmpty ? nil : bytes
    }

    private static func write(_ bytes: [UInt8], to socket: Int32) -> Bool {
        send(socket, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count
    }
}
