import Foundation
import IMEMatching

/// A small HTTP server on loopback that answers from a closure and remembers what it was asked.
package final class MockService: Sendable {
    package struct Request: Sendable {
        /// The request line and the headers.
        package let head: String
        package let body: String

        /// The decoded value of `q` in the URL.
        package var query: String { self["q"] ?? "" }

        /// The path and the query string, as sent.
        package var target: String { String(head.split(separator: " ")[1]) }

        package subscript(parameter: String) -> String? {
            URLComponents(string: target)?.queryItems?.first { $0.name == parameter }?.value
        }
    }

    package struct Reply: Sendable {
        let bytes: [UInt8]
        /// Sent after them, again and again, until the client hangs up.
        var refrain: [UInt8] = []

        package init(_ body: String = "", status: Int = 200, headers: [String] = []) {
            let lines =
                ["HTTP/1.1 \(status) X"] + headers + ["Content-Length: \(body.utf8.count)", "Connection: close"]
            bytes = Array((lines + ["", body]).joined(separator: "\r\n").utf8)
        }

        /// The whole reply, status line and all.
        package init(raw bytes: [UInt8], thenForEver refrain: String = "") {
            self.bytes = bytes
            self.refrain = Array(refrain.utf8)
        }
    }

    package let url: String
    private let listener: Int32
    private let seen = Locked<[Request]>([])

    package var requests: [Request] { seen.with { $0 } }

    package init(_ respond: @escaping @Sendable (Request) -> Reply) {
        #if os(Linux)
            let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #else
            let listener = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var address = sockaddr_in()
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
                precondition(bind(listener, address, length) == 0 && listen(listener, 64) == 0)
                getsockname(listener, address, &length)
            }
        }
        self.listener = listener
        url = "http://127.0.0.1:\(address.sin_port.bigEndian)"
        Thread.detachNewThread { [seen] in
            defer { close(listener) }
            while case let connection = accept(listener, nil, nil), connection >= 0 {
                Thread.detachNewThread {
                    defer { close(connection) }
                    defer { shutdown(connection, Int32(SHUT_RDWR)) }
                    guard let request = Self.read(from: connection) else { return }
                    seen.with { $0.append(request) }
                    let reply = respond(request)
                    send(connection, reply.bytes, reply.bytes.count, Int32(MSG_NOSIGNAL))
                    while send(connection, reply.refrain, reply.refrain.count, Int32(MSG_NOSIGNAL)) > 0 {}
                }
            }
        }
    }

    package func stop() { shutdown(listener, Int32(SHUT_RDWR)) }

    private static func read(from connection: Int32) -> Request? {
        var bytes = [UInt8]()
        var buffer = [UInt8](repeating: 0, count: 4096)
        while case let count = recv(connection, &buffer, buffer.count, 0), count > 0 {
            bytes += buffer[..<count]
            let parts = String(decoding: bytes, as: UTF8.self).components(separatedBy: "\r\n\r\n")
            let length = parts[0].lowercased().components(separatedBy: "content-length: ").dropFirst().first?.prefix(
                while: \.isNumber)
            if parts.count > 1, parts[1].utf8.count >= Int(length ?? "0") ?? 0 {
                return Request(head: parts[0], body: parts[1])
            }
        }
        return nil
    }
}
