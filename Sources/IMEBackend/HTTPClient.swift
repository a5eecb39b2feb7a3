import Foundation
import IMECore
import IMEThreads

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Blocking HTTP requests with a deadline and a cap on the reply's size.
final class HTTPClient: NSObject, URLSessionDataDelegate, Sendable {
    struct Reply {
        var status = 0
        var retryAfter: String?
        var body: [UInt8] = []
        var failure: String?
    }

    private let transfers = Locked<[Int: (reply: Reply, done: DispatchSemaphore)]>([:])
    private let session = Locked<URLSession?>(nil)
    private let largestReply: Int

    init(connections: Int, largestReply: Int) {
        self.largestReply = largestReply
        super.init()
        let configuration = URLSessionConfiguration.ephemeral
        configuration.httpMaximumConnectionsPerHost = connections
        // A cached reply would pass for a fast one.
        configuration.urlCache = nil
        configuration.timeoutIntervalForRequest = Limit.longestWait / 1000
        session.with { $0 = URLSession(configuration: configuration, delegate: self, delegateQueue: nil) }
    }

    /// The deadline is ours, because on Linux `timeoutInterval` is cut to whole seconds and restarts with every byte.
    func send(_ request: URLRequest, timeout milliseconds: Double) -> Reply {
        guard let task = session.with({ $0?.dataTask(with: request) }) else { return Reply(failure: "no session") }
        let done = DispatchSemaphore(value: 0)
        transfers.with { $0[task.taskIdentifier] = (Reply(), done) }
        task.resume()
        let timedOut = done.wait(timeout: .now() + milliseconds / 1000) == .timedOut
        let reply = transfers.with { $0.removeValue(forKey: task.taskIdentifier)?.reply } ?? Reply()
        if task.state == .running { task.cancel() }
        return timedOut ? Reply(failure: "no answer in \(milliseconds.plain) ms (--backend-timeout)") : reply
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        let size = transfers.with { transfers in
            transfers[dataTask.taskIdentifier]?.reply.body += data
            return transfers[dataTask.taskIdentifier]?.reply.body.count ?? 0
        }
        if size > largestReply {
            finish(dataTask, failure: "the reply is over \(largestReply.counting("byte")) (--backend-max-reply)")
        }
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        finish(task, failure: error?.localizedDescription)
    }

    /// Not followed, since the headers, secrets and all, would go to wherever it points.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        finish(task, failure: "HTTP \(response.statusCode), a redirect; give --backend the address that it points to")
        completionHandler(nil)
    }

    /// On Linux a 401 that asks for a password would otherwise wait for one until the deadline.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
        completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) {
        guard let response = challenge.failureResponse as? HTTPURLResponse else {
            return completionHandler(.performDefaultHandling, nil)
        }
        finish(task, failure: "HTTP \(response.statusCode)")
        completionHandler(.cancelAuthenticationChallenge, nil)
    }

    private func finish(_ task: URLSessionTask, failure: String?) {
        let response = task.response as? HTTPURLResponse
        transfers.with { transfers in
            guard let (partial, done) = transfers[task.taskIdentifier], partial.failure == nil else { return }
            var reply = partial
            (reply.status, reply.failure) = (response?.statusCode ?? 0, failure)
            reply.retryAfter = response?.value(forHTTPHeaderField: "Retry-After")
            transfers[task.taskIdentifier] = (reply, done)
            done.signal()
        }
    }
}
