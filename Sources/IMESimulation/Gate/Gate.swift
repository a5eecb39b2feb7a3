import IMECore

/// Holds runs against a baseline and against budgets. Getting better always passes.
public struct Gate: Sendable {
    public struct Failure: Sendable, CustomStringConvertible {
        public let policy: String
        public let matcher: String
        /// The figure that failed, such as `target_ms.p95`.
        public let figure: String
        /// The ids of the traces that do the most to raise it.
        public let worstTraces: [String]
        /// The figure's value, and what it was held against.
        package let finding: String

        public var description: String {
            "\(policy) with \(matcher): \(finding)"
                + (worstTraces.isEmpty ? "" : "; worst traces: \(worstTraces.joined(separator: ", "))")
        }
    }

    private let baseline: Baseline?
    private let tolerances: [Tolerance]
    private let budgets: [Budget]

    /// Tolerances and budgets are written as on the command line: `target_ms.p95=10%`, `queries.mean<=4`.
    public init(baseline: Baseline? = nil, tolerances: [String] = [], budgets: [String] = []) throws {
        guard baseline != nil || !budgets.isEmpty else { throw InputError("a gate needs a baseline or a budget") }
        self.baseline = baseline
        self.tolerances = try tolerances.map(Tolerance.init)
        self.budgets = try budgets.map(Budget.init)
    }

    /// Throws if the baseline lacks one of the runs, since that run could never fail.
    public func failures(in runs: [Run]) throws -> [Failure] {
        try runs.flatMap { run in
            try (regressions(in: run) + overruns(in: run)).map { figure, finding in
                Failure(
                    policy: run.policy, matcher: run.matcher, figure: figure.name,
                    worstTraces: figure.worstTraces(in: run), finding: finding)
            }
        }
    }

    private func regressions(in run: Run) throws -> [(Figure, String)] {
        guard let baseline else { return [] }
        guard let before = baseline.entries.first(where: { $0.pairs(with: run) })?.summary else {
            let known = baseline.entries.prefix(12).map { "\($0.policy) with \($0.matcher)" }.joined(separator: ", ")
            throw InputError(
                "the baseline has no run of \(run.policy) with \(run.matcher), only \(known); --update records it anew")
        }
        return Figure.all.compactMap { figure in
            guard let old = figure.value(in: before) else { return nil }
            // Counts are compared as shares, so that a corpus may grow.
            let scale = figure.isCount ? Double(run.summary.traceCount) / Double(max(before.traceCount, 1)) : 1
            let ceiling = Tolerance.ceiling(for: figure, baseline: old * scale, given: tolerances).tidied
            let new = figure.value(in: run.summary)
            guard new ?? .infinity > ceiling else { return nil }
            return (
                figure,
                "\(figure.name) was \(old.plain) and is now \(new?.plain ?? "never"); up to \(ceiling.plain) passes"
            )
        }
    }

    private func overruns(in run: Run) -> [(Figure, String)] {
        budgets.compactMap { budget in
            let value = budget.figure.valueCountingNever(in: run)
            if let value, value < budget.limit || (budget.allowsLimit && value == budget.limit) { return nil }
            let bound = (budget.allowsLimit ? "at most " : "under ") + budget.limit.plain
            return (
                budget.figure,
                "\(budget.figure.name) is \(value?.plain ?? "never, counting the traces where it does not happen"); its budget is \(bound)"
            )
        }
    }
}
