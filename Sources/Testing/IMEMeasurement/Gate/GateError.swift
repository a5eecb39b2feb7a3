import Foundation

/// The failures of `Gate.check`. Thrown from a test, it prints them with the timelines of their worst traces.
public struct GateError: LocalizedError, CustomStringConvertible {
    private static let mostTimelines = 3

    /// Every figure that is worse than allowed.
    public let failures: [Gate.Failure]
    /// A line for each failure, then the timelines.
    public let description: String

    /// The same as `description`.
    public var errorDescription: String? { description }

    package init(_ failures: [Gate.Failure], in runs: [Run]) {
        var timelines = [String]()
        var drawn = Set<[String]>()
        for failure in failures where timelines.count < Self.mostTimelines {
            guard let id = failure.worstTraces.first, drawn.insert([failure.policy, failure.matcher, id]).inserted,
                let history = runs.first(where: { ($0.policy, $0.matcher) == (failure.policy, failure.matcher) })?
                    .history(of: id)
            else { continue }
            timelines.append((runs.count > 1 ? "\(failure.policy) with \(failure.matcher). " : "") + history.timeline)
        }
        self.failures = failures
        description = ([failures.map(\.description).joined(separator: "\n")] + timelines).joined(separator: "\n\n")
    }
}

extension Gate {
    /// Throws `GateError` unless every run passes.
    public func check(_ runs: [Run]) throws {
        let failures = try failures(in: runs)
        guard failures.isEmpty else { throw GateError(failures, in: runs) }
    }
}
