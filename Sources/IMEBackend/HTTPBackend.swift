import Foundation
import IMECore
import IMEFiles
import IMEJSON
import IMESearch
import IMESimulation
import IMEStorage
import IMEThreads
import IMEUnicode

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The user's own search service.
package struct HTTPBackend: Backend {
    package struct Options: Sendable {
        /// Where a reply's JSON holds the rows' names, as in `hits.name`.
        package var namesPath = "name"
        package var concurrency = 4
        package var timeout: Double = 10_000
        package var largestReply = 8 << 20

        package init() {}
    }

    package let name = "backend"
    /// Nothing is known of how it matches, so its answers are never narrowed.
    package let index: SearchIndex? = nil
    private let template: RequestTemplate
    private let options: Options
    private let client: HTTPClient
    private let progress: @Sendable (_ done: Int, _ total: Int) -> Void
    /// When the service said that it would take requests again. Every worker waits for it.
    private let pausedUntil = Locked(Date.distantPast)
    private let hasAnswered = Locked(false)

    private static let attempts = 5
    private static let longestPause: Double = 60
    /// With this many failures in a row, the service is taken to be down.
    private static let failuresToGiveUp = 20

    package init(
        template: RequestTemplate, options: Options, progress: @escaping @Sendable (Int, Int) -> Void = { _, _ in }
    ) {
        self.template = template
        self.options = options
        self.progress = progress
        client = HTTPClient(connections: options.concurrency, largestReply: options.largestReply)
    }

    package func answers(to searches: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        let requests = try searches.map(template.request)
        let state = Locked((answers: [Answer?](repeating: nil, count: requests.count), next: 0, failuresInARow: 0))
        let workers = DispatchGroup()
        for _ in 0..<min(options.concurrency, requests.count) {
            workers.enter()
            Thread.detachNewThread {
                defer { workers.leave() }
                while true {
                    let (index, failures) = state.with { state in
                        state.next += 1
                        return (state.next - 1, state.failuresInARow)
                    }
                    guard index < requests.count, failures < Self.failuresToGiveUp else { return }
                    let answer = ask(requests[index])
                    state.with { $0.answers[index] = answer }
                    state.with { $0.failuresInARow = answer.failure == nil ? 0 : $0.failuresInARow + 1 }
                    progress(index + 1, requests.count)
                }
            }
        }
        workers.wait()
        let answers = state.with { $0.answers }.compactMap { $0 }
        let failures = answers.compactMap(\.failure)
        if failures.count < answers.count { hasAnswered.with { $0 = true } }
        if let last = failures.last, answers.count < requests.count || !hasAnswered.with({ $0 }) {
            throw ServiceError(
                "the backend failed \(failures.count) of the \(answers.count.counting("request")) made; the last: \(last)"
            )
        }
        return answers
    }

    private func ask(_ request: URLRequest) -> Answer {
        var attempt = 0
        while true {
            attempt += 1
            while case let wait = pausedUntil.with({ $0.timeIntervalSinceNow }), wait > 0 {
                Thread.sleep(forTimeInterval: wait)
            }
            let start = ContinuousClock.now
            let reply = client.send(request, timeout: options.timeout)
            let latency = start.duration(to: .now).inMilliseconds.tidied
            let isBusy = reply.status == 429 || (reply.status == 503 && reply.retryAfter != nil)
            let pause = reply.retryAfter.flatMap(Self.seconds) ?? 0.25 * Double(1 << attempt)
            guard isBusy, attempt < Self.attempts, pause <= Self.longestPause else {
                do {
                    return Answer(names: try names(in: reply), measuredLatency: latency)
                } catch {
                    return Answer(names: [], measuredLatency: latency, failure: template.redacting("\(error)"))
                }
            }
            pausedUntil.with { $0 = max($0, Date(timeIntervalSinceNow: pause)) }
        }
    }

    /// `Retry-After` is a number of seconds or a date.
    private static func seconds(_ retryAfter: String) -> Double? {
        if let seconds = Double(decimal: retryAfter.trimmed) { return seconds }
        let format = DateFormatter()
        (format.locale, format.dateFormat) = (Locale(identifier: "en_US_POSIX"), "EEE, dd MMM yyyy HH:mm:ss zzz")
        return format.date(from: retryAfter.trimmed)?.timeIntervalSinceNow
    }

    /// An error never quotes the reply's text, which may echo a secret.
    private func names(in reply: HTTPClient.Reply) throws -> [String] {
        if reply.status >= 400 { throw ServiceError("HTTP \(reply.status)") }
        if let failure = reply.failure { throw ServiceError(failure) }
        guard let json = try? JSON(file: TextFile(name: "reply", bytes: reply.body)) else {
            throw ServiceError("the reply is not JSON")
        }
        return try Self.names(in: json, at: options.namesPath.split(separator: ".").map(String.init)[...])
    }

    /// Lists are stepped through wherever they stand on the path, unless a number picks one element.
    private static func names(in json: JSON, at path: ArraySlice<String>) throws -> [String] {
        switch (json, path.first) {
        case (.array(let elements), let step):
            guard let index = step.flatMap(Int.init) else {
                return try elements.flatMap { try names(in: $0, at: path) }
            }
            return elements.indices.contains(index) ? try names(in: elements[index], at: path.dropFirst()) : []
        case (.object(let members), let step):
            guard let member = members.last(where: { $0.key == step }) else {
                let keys = members.prefix(8).map(\.key).joined(separator: ", ")
                throw ServiceError("--backend-names finds no \(step.map(quoted) ?? "name") in the reply, only: \(keys)")
            }
            // Some servers write an empty list as null, but a null beside an error is not one.
            if case .null = member.value, path.count > 1, json["error"] == nil, json["errors"] == nil { return [] }
            return try names(in: member.value, at: path.dropFirst())
        default:
            guard path.isEmpty || path == ["name"], let name = json.scalarText else {
                throw ServiceError("the reply has no name where --backend-names points")
            }
            return [name.nfc]
        }
    }
}
