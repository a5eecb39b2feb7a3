import Foundation
import IMEThreads

/// A small HTTP server on loopback that answers from a closure and remembers what it was asked.
package final class MockService: Sendable {
    package struct Request: Sendable {
        /// The request line and the headers.
        package let head: String
        package let body: String

        /// The decoded value of `q` in the URL.
        package var query: String {
            let target = String(head.split(separator: " ")[1])
            return URLComponents(string: target)?.queryItems?.first { $0.name == "q" }?.value ?? ""
        }
    }

    package struct Reply: Sendable {
        let status: Int
        let headers: String
        let body: String

        package init(_ body: String = "", status: Int = 200, headers: [String] = []) {
            self.status = status
            self.headers = headers.map { $0 + "\r\n" }.joined()
            self.body = body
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
        var (address, length) = (sockaddr_in(), socklen_t(MemoryLayout<sockaddr_in>.size))
        (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), inet_addr("127.0.0.1"))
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
                    let head =
                        "HTTP/1.1 \(reply.status) X\r\n\(reply.headers)Content-Length: \(reply.body.utf8.count)\r\nConnection: close"
                    let bytes = Array((head + "\r\n\r\n" + reply.body).utf8)
                    send(connection, bytes, bytes.count, Int32(MSG_NOSIGNAL))
                }
            }
        }
    }

    package func stop() { shutdown(listener, Int32(SHUT_RDWR)) }

    private static func read(from connection: Int32) -> Request? {
        var (bytes, buffer) = ([UInt8](), [UInt8](repeating: 0, count: 4096))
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
