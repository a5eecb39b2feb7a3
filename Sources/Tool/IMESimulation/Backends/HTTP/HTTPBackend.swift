import Foundation
import IMECatalog
import IMEMatching
import IMEPolicy
import IMESystem

/// The user's own search service.
package struct HTTPBackend: Backend {
    package struct Options: Sendable {
        /// Where a reply's JSON holds the rows' names, as in `hits.name`.
        package var namesPath = "name"
        /// Where it holds their readings. With this, the client matches and ranks the rows itself.
        package var readingsPath: String?
        /// Whether the paths found rows in the run that this one resumes.
        package var resumesRun = false
        package var concurrency = 4
        package var timeout: Double = 10_000
        package var largestReply = 8 << 20
        /// The most rows that the service gives at once.
        package var mostRows = 10_000

        package init() {}
    }

    /// What the service has said so far. It grows reply by reply, so that a run that is cut short can keep it.
    private struct History {
        var answers: [SearchRequest: Answer] = [:]
        var failures: [(request: SearchRequest, cause: ServiceError)] = []
        var failedBefore = Set<SearchRequest>()
        var failuresInARow = 0
        var names: PathEvidence
        var readings: PathEvidence?

        var doubt: ServiceError? { names.doubt ?? readings?.doubt }
    }

    package let name = "backend"
    package let index: SearchIndex? = nil
    private let template: RequestTemplate
    private let hasReadings: Bool
    private let mostRows: Int
    private let connections: [HTTPConnection]
    private let progress: @Sendable (_ done: Int, _ total: Int) -> Void
    private let history: Locked<History>
    /// When the service said that it would take requests again. Every worker waits for it.
    private let pausedUntil = Locked(Date.distantPast)

    private static let attempts = 5
    private static let longestPause: Double = 60
    /// With this many failures in a row, the service is taken to be down.
    private static let failuresToGiveUp = 20

    package init(
        template: RequestTemplate, options: Options, progress: @escaping @Sendable (Int, Int) -> Void = { _, _ in }
    ) throws {
        self.template = template
        self.progress = progress
        connections = try (0..<options.concurrency).map { _ in
            try HTTPConnection(timeout: options.timeout, largestReply: options.largestReply)
        }
        let names = PathEvidence(
            options.namesPath, to: "name", setting: "backendNames", isKnownGood: options.resumesRun)
        let readings = options.readingsPath.map {
            PathEvidence($0, to: "reading", setting: "backendReadings", isKnownGood: options.resumesRun)
        }
        history = Locked(History(names: names, readings: readings))
        hasReadings = readings != nil
        mostRows = options.mostRows
    }

    package var isKeyed: Bool { hasReadings && template.placeholders.isSuperset(of: [.keys, .limit]) }

    /// Whether it has only some of what narrowing needs: keys, a limit and readings.
    package var isPartlyKeyed: Bool { !isKeyed && (hasReadings || keysVersion != nil) }

    private var keysVersion: Int? { template.placeholders.contains(.keys) ? SearchKeys.version : nil }

    /// Whether a saved answer was asked for as this service would be now, and for enough rows.
    package func accepts(_ saved: Answer, limit: Int) -> Bool {
        guard (saved.readings != nil) == hasReadings, saved.keysVersion == keysVersion else { return false }
        guard let asked = saved.limit else { return !isKeyed }
        return asked >= min(limit, mostRows) || saved.isUnderLimit
    }

    /// The answers worth saving: no failure, and none at all while the path is in doubt.
    package var fetched: [SearchRequest: Answer] { history.with { $0.doubt == nil ? $0.answers : [:] } }

    /// A sentence on the requests that failed, if any did.
    package var failureSummary: ServiceError? {
        history.with { history in
            history.failures.last.map { request, cause in
                let total = (history.answers.count + history.failures.count).counting("request")
                return ServiceError(
                    "the backend failed \(history.failures.count) of the \(total) made; the last, \(quoted(request.summary)): \(cause)",
                    settings: cause.settings)
            }
        }
    }

    /// Call it once nothing more will be asked. A few look-ups may all rightly find nothing, but a corpus cannot.
    package func checkPaths(expectingRows: Bool) throws(ServiceError) {
        let (doubt, isDeclaredEmpty) = history.with { ($0.doubt, $0.names.isOnlyDeclaredEmpty) }
        guard let doubt, expectingRows || !isDeclaredEmpty else { return }
        throw doubt
    }

    package func answers(to searches: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        let limit = min(max(named, counted), mostRows)
        let requests = try searches.map { try template.request(for: $0, limit: limit) }
        let slots = Locked([Answer?](repeating: nil, count: requests.count))
        let claimed = Locked(0)
        let workers = DispatchGroup()
        for connection in connections.prefix(requests.count) {
            workers.enter()
            Thread.detachNewThread {
                defer { workers.leave() }
                while history.with({ $0.failuresInARow }) < Self.failuresToGiveUp {
                    let index = claimed.add(1) - 1
                    guard index < requests.count else { return }
                    let answer = record(send(requests[index], over: connection), to: searches[index], limit: limit)
                    slots.with { $0[index] = answer }
                    progress(index + 1, requests.count)
                }
            }
        }
        workers.wait()
        let answers = slots.with { $0 }.compactMap { $0 }
        if let failureSummary, answers.count < requests.count || history.with({ $0.answers.isEmpty }) {
            throw failureSummary
        }
        return answers
    }

    private func send(_ request: HTTPRequest, over connection: HTTPConnection) -> HTTPReply {
        var attempt = 0
        while true {
            attempt += 1
            while case let wait = pausedUntil.with({ $0.timeIntervalSinceNow }), wait > 0 {
                Thread.sleep(forTimeInterval: wait)
            }
            let reply = connection.send(request)
            guard let pause = reply.pause(after: attempt), attempt < Self.attempts, pause <= Self.longestPause else {
                return reply
            }
            pausedUntil.with { $0 = max($0, Date(timeIntervalSinceNow: pause)) }
        }
    }

    private func record(_ reply: HTTPReply, to search: SearchRequest, limit: Int) -> Answer {
        do throws(ServiceError) {
            let json = try reply.json()
            let paths = history.with { ($0.names.path, $0.readings?.path) }
            let names = try paths.0.find(in: json)
            let readings = try paths.1?.find(in: json)
            // A row without a name still takes its place on the screen.
            var answer = Answer(names: names.rows.map { $0.first ?? "" }, measuredLatency: reply.latency)
            answer.readings = try readings?.readings(ofRows: answer.count)
            answer.limit = template.placeholders.contains(.limit) ? limit : nil
            answer.keysVersion = keysVersion
            history.with { history in
                history.names.add(names)
                if let readings, answer.count > 0 { history.readings?.add(readings) }
                history.answers[search] = answer
                history.failuresInARow = 0
            }
            return answer
        } catch {
            history.with { history in
                // One text that fails again says nothing new about the service.
                guard history.failedBefore.insert(search).inserted else { return }
                history.failures.append((search, error))
                history.failuresInARow += 1
            }
            return Answer(names: [], measuredLatency: reply.latency, failure: error.description)
        }
    }
}
