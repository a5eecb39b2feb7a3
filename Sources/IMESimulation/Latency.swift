import Foundation
import IMECore
import IMEFiles
import IMEStorage

/// How long the backend takes to answer.
public struct Latency: Sendable, CustomStringConvertible {
    private let median: Double
    private let p95: Double

    public static func fixed(_ milliseconds: Double) -> Latency { varying(median: milliseconds, p95: milliseconds) }

    /// Log-normal. The draw depends on the seed, the trace and the text alone, so every policy meets the same luck.
    public static func varying(median: Double, p95: Double) -> Latency {
        let clamped = [median, p95].map { $0.isNaN ? 0 : min(max($0, 0), Limit.longestWait) }
        return Latency(median: clamped[0], p95: clamped.max() ?? 0)
    }

    package static let standard = fixed(80)

    public var description: String {
        median == p95 ? "\(median.plain) ms" : "median \(median.plain) ms, p95 \(p95.plain) ms"
    }

    func draw(seed: UInt64, trace: String, text: String) -> Double {
        guard p95 > median, median > 0 else { return median }
        var random = SeededRandom(seed: seed ^ ExactText(trace).stableHash, stream: ExactText(text).stableHash)
        let normalP95 = 1.644_853_6
        return min(median * exp(log(p95 / median) / normalP95 * random.normal()), Limit.longestWait).tidied
    }
}

extension Latency {
    /// `80`, or `median=80,p95=300`.
    package init(_ text: String) throws(InputError) {
        guard text.contains("=") else {
            self = .fixed(try Double(milliseconds: text.trimmed, for: "--latency"))
            return
        }
        var values: [String: Double] = [:]
        for option in text.split(separator: ",").map({ Specification.Option($0) }) {
            guard ["median", "p95"].contains(option.name) else {
                throw .unknown("latency figure", option.name, among: ["median", "p95"])
            }
            values[option.name] = try Double(milliseconds: option.value ?? "", for: option.name)
        }
        guard let median = values["median"], let p95 = values["p95"], median > 0, p95 >= median else {
            throw InputError(
                "a latency distribution is like median=80,p95=300, with 0 < median <= p95, not \(quoted(text))")
        }
        self = .varying(median: median, p95: p95)
    }

    /// Reads lines of a text, a tab and its latency.
    package static func table(in file: TextFile) throws -> [ExactText: Double] {
        var (table, isFirst) = ([ExactText: Double](), true)
        try file.forEachLine { line in
            defer { isFirst = false }
            let cells = line.tabSeparatedCells
            guard cells.count == 2 else {
                throw InputError("expected a text, a tab and milliseconds, found \(quoted(line))")
            }
            let (text, value) = (cells[0], Double(cell: cells[1].trimmed)?.plain ?? cells[1].trimmed)
            if isFirst && ["ms", "latency", "latency_ms"].contains(value.lowercased()) { return }
            table[ExactText(text)] = try Double(milliseconds: value, for: "the latency of \(quoted(text))")
        }
        return table
    }
}
