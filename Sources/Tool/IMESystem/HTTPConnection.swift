import CShims
import IMEPolicy

package struct HTTPRequest: Sendable {
    package var url: String
    package var headers: [(name: String, value: String)]
    /// A request with a body is a POST.
    package var body: String?

    package init(url: String, headers: [(name: String, value: String)], body: String?) {
        self.url = url
        self.headers = headers
        self.body = body
    }
}

package struct HTTPReply {
    package var status = 0
    /// By name in lower case.
    package var headers: [String: String] = [:]
    package var body: [UInt8] = []
    /// In milliseconds. It leaves out the time to set up a connection, which a typist's browser pays only once.
    package var latency = 0.0
    package var failure: ServiceError?
}

/// Blocking HTTP requests, one at a time, with a deadline and a cap on the reply's size. Redirects are not followed,
/// since the headers, secrets and all, would go to wherever they point.
///
/// It calls libcurl itself. On Linux, `URLSession` cannot stop a reply that keeps coming, spins while it connects,
/// and fails on a header that is not UTF-8.
package final class HTTPConnection: @unchecked Sendable {
    private let handle: OpaquePointer
    private let timeout: Double
    private let largestReply: Int
    private var reply = HTTPReply()
    private var headerBytes = 0
    private static let largestHeaders = 256 << 10

    package init(timeout milliseconds: Double, largestReply: Int) throws(ServiceError) {
        guard let handle = ime_http_open() else { throw ServiceError("asking a service needs libcurl; install it") }
        self.handle = handle
        self.largestReply = largestReply
        timeout = milliseconds
    }

    deinit { ime_http_close(handle) }

    package func send(_ request: HTTPRequest) -> HTTPReply {
        reply = HTTPReply()
        headerBytes = 0
        // libcurl's way to send a header with no value is a semicolon.
        let headers = request.headers.map { $1.isEmpty ? "\($0);\n" : "\($0): \($1)\n" }.joined()
        let transfer = ime_http_send(
            handle, request.url, headers, request.body, max(1, Int(timeout.rounded(.up))),
            { context, isHeader, bytes, count in
                guard let context else { return false }
                let connection = Unmanaged<HTTPConnection>.fromOpaque(context).takeUnretainedValue()
                let bytes = UnsafeBufferPointer(start: bytes, count: count)
                if isHeader { connection.take(header: bytes) } else { connection.take(body: bytes) }
                return connection.reply.failure == nil
            }, Unmanaged.passUnretained(self).toOpaque())
        reply.status = transfer.status
        reply.latency = (transfer.seconds * 1000).tidied
        switch transfer.end {
        case .finished: break
        case .timedOut:
            let cause = reply.body.isEmpty ? "no answer in" : "the reply had not ended after"
            reply.failure = ServiceError("\(cause) \(timeout.plain) ms", settings: ["backendTimeout"])
        case .failed: reply.failure = reply.failure ?? ServiceError(String(cString: transfer.failure))
        }
        return reply
    }

    private func take(header line: UnsafeBufferPointer<UInt8>) {
        headerBytes += line.count
        let text = String(decoding: line, as: UTF8.self)
        let header = Specification.Option(text[...], separator: ":")
        if headerBytes > Self.largestHeaders {
            reply.failure = ServiceError("the reply's headers are over \(Self.largestHeaders.counting("byte"))")
        } else if let value = header.value {
            reply.headers[header.name.lowercased()] = value
        }
    }

    private func take(body bytes: UnsafeBufferPointer<UInt8>) {
        reply.body += bytes
        guard reply.body.count > largestReply else { return }
        reply.failure = ServiceError(
            "the reply is over \(largestReply.counting("byte"))", settings: ["backendMaxReply"])
    }
}
