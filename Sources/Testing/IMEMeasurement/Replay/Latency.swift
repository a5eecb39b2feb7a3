import Foundation
import IMEPolicy
import IMESupport

/// How long the backend takes to answer.
public struct Latency: Sendable, CustomStringConvertible {
    package let median: Double
    package let p95: Double
    package private(set) var perRow = 0.0

    /// The same wait for every query.
    public static func fixed(_ milliseconds: Double) -> Latency { varying(median: milliseconds, p95: milliseconds) }

    /// Log-normal. The draw depends on the seed, the trace and the text alone, so every policy meets the same luck.
    public static func varying(median: Double, p95: Double) -> Latency {
        let clamped = [median, p95].map { $0.isNaN ? 0 : min(max($0, 0), Limit.longestWait) }
        return Latency(median: clamped[0], p95: clamped.max() ?? 0)
    }

    package static let standard = fixed(80)

    /// With this many further milliseconds for each row fetched, which charges a policy for large pages.
    public func adding(perRow milliseconds: Double) -> Latency {
        var latency = self
        latency.perRow = Latency.fixed(milliseconds).median
        return latency
    }

    /// As in `80 ms`.
    public var description: String {
        (median == p95 ? "\(median.plain) ms" : "median \(median.plain) ms, p95 \(p95.plain) ms")
            + (perRow > 0 ? ", and \(perRow.plain) ms a row" : "")
    }

    /// The wait for a text: its line in `table`, or else the time that was `measured`, or else a draw.
    package func wait(
        for text: String, in trace: String, seed: UInt64, table: [ExactText: Double], measured: Double? = nil
    ) -> Double {
        if let known = (table.isEmpty ? nil : table[ExactText(text)]) ?? measured { return known }
        guard p95 > median, median > 0 else { return median }
        var random = SeededRandom(seed: seed ^ ExactText(trace).stableHash, stream: ExactText(text).stableHash)
        let normalP95 = 1.644_853_6
        return min(median * exp(log(p95 / median) / normalP95 * random.normal()), Limit.longestWait).tidied
    }
}

extension Latency {
    /// `80` or `median=80,p95=300`, and then perhaps `per-row=0.5`.
    package init(_ text: String) throws(InputError) {
        var values: [String: Double] = [:]
        let options = text.split(separator: ",", omittingEmptySubsequences: false).map { Specification.Option($0) }
        let fixed = options[0].value == nil ? try Double(milliseconds: options[0].name, for: "the latency") : nil
        for option in options.dropFirst(fixed == nil ? 0 : 1) {
            let known = ["median", "p95", "per-row"]
            guard known.contains(option.name) else { throw .unknown("latency figure", option.name, among: known) }
            values[option.name] = try Double(milliseconds: option.value ?? "", for: option.name)
        }
        switch (fixed, values["median"], values["p95"]) {
        case (let fixed, nil, nil): self = fixed.map(Self.fixed) ?? .standard
        case (nil, let median?, let p95?) where median > 0 && p95 >= median: self = .varying(median: median, p95: p95)
        default:
            throw InputError(
                "a latency distribution is like median=80,p95=300, with 0 < median <= p95, not \(quoted(text))")
        }
        perRow = values["per-row"] ?? 0
    }
}
