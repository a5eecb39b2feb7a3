import IMECore
import IMEMeasurement
import IMEPolicy

/// One policy with one matcher, over a corpus.
public struct Run: Sendable {
    /// How much of each trace's result a run holds on to.
    package enum Detail: Sendable {
        case summary, metrics, history
    }

    package typealias TraceResult = (id: String, hasTarget: Bool, metrics: TraceMetrics)

    package struct Screen: Sendable {
        package let time: Double
        package let request: SearchRequest
        package let names: [String]
        package let showsTarget: Bool
    }

    /// Everything that happened in one trace.
    package struct History: Sendable {
        package let sent: [(time: Double, request: SearchRequest)]
        package let screens: [Screen]
        package let responses: [Double]
    }

    public let policy: String
    public let matcher: String
    public let summary: Summary
    package let trial: Trial
    /// Empty at `Detail.summary`.
    package let traces: [TraceResult]
    /// Empty below `Detail.history`.
    package let histories: [History]

    package var medianTime: Double? { summary[.target].p50 }
    package var meanQueries: Double { summary[.queries].mean ?? 0 }
}

/// A policy and a backend to try together.
package struct Trial: Sendable {
    enum Contender: Sendable {
        case builtIn(Policy)
        case custom(index: Int, name: String)
    }

    let contender: Contender
    package let backend: Int

    package var policy: Policy? { if case .builtIn(let policy) = contender { policy } else { nil } }

    /// Set for a timer policy. Unlike the policy, its rules hold no strings, so a replay copies them for nothing.
    var timerRules: Policy.Rules? { policy.flatMap { $0.rules.kind == .imeAware ? nil : $0.rules } }

    var name: String {
        switch contender {
        case .builtIn(let policy): policy.description
        case .custom(_, let name): name
        }
    }
}
