import Foundation

/// Tells a page's searches from its analytics, its polling and its saved drafts.
package struct SearchEndpoints: Sendable {
    /// For each endpoint that was sent the typed text, how much it looks like the search.
    private var likelihoods: [String: Int] = [:]
    /// For each other endpoint, how many changes of the rows came straight after its answer.
    private var drawings: [String: Int] = [:]
    private var screenCount = 0

    private static let searchWords = ["search", "quer", "suggest", "complet", "find", "lookup", "filter", "graphql"]

    package init() {}

    package mutating func learn(from log: BoxLog) {
        screenCount += log.screens.count
        for message in log.messages where message.isQuery && !message.wasStopped && !message.isSearch {
            let changesRows = log.screens.contains { screen in
                message.answered.map { $0 < screen.shown && screen.shown.time <= $0.time + 50 } ?? false
            }
            if message.carriesText {
                let likelihood = Self.likelihood(of: message, changesRows: changesRows)
                likelihoods[message.endpoint] = max(likelihoods[message.endpoint] ?? 0, likelihood)
            } else if changesRows && !message.isTracking {
                drawings[message.endpoint, default: 0] += 1
            }
        }
    }

    /// The log with `isSearch` set on the searches.
    package func marking(_ log: BoxLog) -> BoxLog {
        let best = max(likelihoods.values.max() ?? 0, 1)
        // A page may encode the text past recognition. Its search is then the one whose answers bring most rows.
        let endpoints =
            likelihoods.filter { $0.value == best }.map(\.key)
            + drawings.filter {
                $0.value > 2 && $0.value * 2 > screenCount
            }.map(\.key)
        var log = log
        for (index, message) in log.messages.enumerated() where message.isQuery && !message.isSearch {
            log.messages[index].isSearch = endpoints.contains(message.endpoint)
        }
        return log
    }

    /// Marks the searches in logs of one box, by what all of them show.
    package static func marking(_ logs: [BoxLog]) -> [BoxLog] {
        var endpoints = SearchEndpoints()
        for log in logs { endpoints.learn(from: log) }
        return logs.map(endpoints.marking)
    }

    /// 0 for what is no search.
    private static func likelihood(of message: BoxLog.Message, changesRows: Bool) -> Int {
        let isNamed = searchWords.contains { message.endpoint.lowercased().contains($0) }
        // A site may well search its events or its logs, but then the rows follow.
        if message.isTracking { return changesRows ? 1 : 0 }
        // A search that always fails never changes the rows.
        guard changesRows || isNamed || message.method == "GET" else { return message.hasFailed ? 1 : 0 }
        return 2 + (changesRows ? 2 : 0) + (isNamed ? 1 : 0)
    }
}

extension BoxLog.Message {
    private static let trackingWords: Set = [
        "analytics", "beacon", "collect", "log", "logs", "logging", "metrics", "pixel", "rum", "stats", "telemetry",
        "track", "tracking", "insights", "matomo", "event", "events", "ping", "sentry", "amplitude", "segment",
        "mixpanel", "posthog", "hotjar", "clarity",
    ]

    /// Whether it is meant for the site's owner, and not on the typist's behalf.
    package var isTracking: Bool { channel == .beacon || !trackingWordsInAddress.isEmpty }

    private var trackingWordsInAddress: Set<String> {
        Self.trackingWords.intersection(endpoint.lowercased().split { !$0.isLetter }.map(String.init))
    }

    /// A calendar keeps events and a diary keeps logs, so text that is written to those may be the typist's own.
    private var mayWriteARecord: Bool {
        carriesText && channel != .beacon && method != "GET" && trackingWordsInAddress.isSubset(of: ["events", "logs"])
    }

    /// The same for every text, even where the text is part of the path.
    fileprivate var endpoint: String {
        let parts = address.split(separator: "/").map { part in
            let isText = String(part).removingPercentEncoding?.split(separator: ".").first == request.text[...]
            return isText ? "*" : part
        }
        return method + " " + parts.joined(separator: "/")
    }

    /// Nil for one that is nothing to the typist, such as a poll.
    package var effect: Effect? {
        if isSearch { return Effect(.searched) }
        guard carriesText || !["GET", "HEAD"].contains(method), !isTracking || mayWriteARecord else { return nil }
        return Effect(.sent, "\(method) \(url.asSteadyAddress)")
    }
}
