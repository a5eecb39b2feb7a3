import Foundation
import IMEMatching

/// Tells a page's searches from its analytics, its polling and its saved drafts.
final class SearchRequests: Sendable {
    private let trustsEveryQuery: Bool
    /// For each endpoint that was sent the typed text, how much it looks like the search.
    private let likelihoods = Locked<[String: Int]>([:])

    private static let searchWords = ["search", "quer", "suggest", "complet", "find", "lookup", "filter", "graphql"]
    private static let trackingWords: Set = [
        "analytics", "beacon", "collect", "log", "logs", "logging", "metrics", "pixel", "rum", "stats", "telemetry",
        "track", "tracking", "insights", "matomo", "event", "events", "ping", "sentry", "amplitude", "segment",
        "mixpanel", "posthog", "hotjar", "clarity",
    ]

    init(trustsEveryQuery: Bool) { self.trustsEveryQuery = trustsEveryQuery }

    func learn(from log: PageLog) {
        for request in log.requests where request.isQuery && request.carriesText && !request.wasStopped {
            let changesRows = request.answeredAt.map { answer in
                log.screens.contains { (answer...answer + 50).contains($0.time) }
            }
            let likelihood = Self.likelihood(of: request, changesRows: changesRows == true)
            likelihoods.with { $0[request.endpoint] = max($0[request.endpoint] ?? 0, likelihood) }
        }
    }

    func searches(in log: PageLog) -> [PageLog.Request] {
        let known = likelihoods.with { $0 }
        let best = max(known.values.max() ?? 0, 1)
        return log.requests.filter { $0.isQuery && (trustsEveryQuery || known[$0.endpoint] == best) }
    }

    /// What else carries the text or writes, such as a chat's message.
    func otherMessages(in log: PageLog) -> [PageLog.Request] {
        let searching = Set(searches(in: log).map(\.endpoint))
        return log.requests.filter {
            ($0.carriesText || ["POST", "PUT", "PATCH", "DELETE"].contains($0.method)) && $0.kind != .beacon
                && !searching.contains($0.endpoint) && !Self.isTracking($0)
        }
    }

    /// 0 for what is no search.
    private static func likelihood(of request: PageLog.Request, changesRows: Bool) -> Int {
        let isNamed = searchWords.contains { request.endpoint.lowercased().contains($0) }
        // A site may well search its events or its logs, but then the rows follow.
        if isTracking(request) { return changesRows ? 1 : 0 }
        guard changesRows || isNamed || request.method == "GET" else { return 0 }
        return 2 + (changesRows ? 2 : 0) + (isNamed ? 1 : 0)
    }

    private static func isTracking(_ request: PageLog.Request) -> Bool {
        request.endpoint.lowercased().split { !$0.isLetter }.contains { trackingWords.contains(String($0)) }
    }
}

extension PageLog.Request {
    /// The same for every text, even where the text is part of the path.
    fileprivate var endpoint: String {
        let parts = url.prefix { $0 != "?" && $0 != "#" }.split(separator: "/").map { part in
            !text.isEmpty && String(part).removingPercentEncoding?.split(separator: ".").first == text[...] ? "*" : part
        }
        return method + " " + parts.joined(separator: "/")
    }
}

extension String {
    /// An address without its origin and the values that may differ from visit to visit: `/results?q=…#top`.
    var asSteadyAddress: String {
        guard let parts = URLComponents(string: self) else { return String(prefix { $0 != "?" }) }
        let path = parts.path.split(separator: "/", omittingEmptySubsequences: false)
            .map { $0.count(where: \.isNumber) > 3 ? "…" : $0 }.joined(separator: "/")
        let query = parts.queryItems?.map { $0.name + "=…" }.joined(separator: "&")
        return path + (query.map { "?" + $0 } ?? "") + (parts.fragment.map { "#" + $0.prefix { $0 != "=" } } ?? "")
    }
}
