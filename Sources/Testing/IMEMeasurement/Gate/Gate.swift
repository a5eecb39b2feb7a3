import IMEPolicy
import IMESupport

/// Holds runs against a baseline and against budgets. Getting better always passes.
public struct Gate: Sendable {
    /// One figure of one run that is worse than allowed.
    public struct Failure: Sendable, CustomStringConvertible {
        /// The run's policy.
        public let policy: String
        /// The run's matcher.
        public let matcher: String
        /// The figure that failed, such as `target_ms.p95`.
        public let figure: String
        /// The ids of the traces that do the most to raise it.
        public let worstTraces: [String]
        /// The figure's value, and what it was held against.
        package let finding: Phrase

        /// One line that says what failed, and where to look.
        public var description: String {
            "\(policy) with \(matcher): \(finding.english)"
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
            try (regressions(in: run) + overruns(in: run)).map { figure, finding, worst in
                Failure(
                    policy: run.policy, matcher: run.matcher, figure: figure.name, worstTraces: worst, finding: finding)
            }
        }
    }

    /// How the run differs from its entry in the baseline, or nil if there is no baseline.
    package func change(in run: Run) throws -> Change? {
        guard let baseline else { return nil }
        guard let entry = baseline.entries.first(where: { $0.pairs(with: run) }) else {
            let known = baseline.entries.prefix(12).map { "\($0.policy) with \($0.matcher)" }.joined(separator: ", ")
            throw InputError(
                "the baseline has no run of \(run.policy) with \(run.matcher), only \(known); record it anew",
                settings: ["update"])
        }
        return Change(run, from: entry)
    }

    private typealias Finding = (figure: Figure, text: Phrase, worstTraces: [String])

    private func regressions(in run: Run) throws -> [Finding] {
        guard let change = try change(in: run) else { return [] }
        return losses(in: change, of: run) + change.shifts.compactMap(regression)
    }

    private func regression(in shift: Change.Shift) -> Finding? {
        let ceiling = Tolerance.ceiling(for: shift.figure, baseline: shift.old, given: tolerances).tidied
        guard shift.new ?? .infinity > ceiling else { return nil }
        let line: FailureLine = shift.new == nil ? .noLongerHappens : .worsened
        let text = line([
            "figure": shift.figure.name, "old": shift.old.plain, "new": shift.new?.plain ?? "",
            "ceiling": ceiling.plain,
        ])
        return (shift.figure, text, shift.worstTraces)
    }

    /// Lost targets are counted by themselves, so that targets found in other traces cannot make up for them.
    private func losses(in change: Change, of run: Run) -> [Finding] {
        let figure = Figure(metric: .target, statistic: .missing)
        let before = Double(run.summary[.target].missing - change.lost.count + change.found.count)
        let allowed = Tolerance.ceiling(for: figure, baseline: before, given: tolerances) - before
        guard Double(change.lost.count) > allowed.tidied else { return [] }
        let text = FailureLine.lostTargets(["figure": figure.name, "traces": change.lost.count.counted("trace")])
        return [(figure, text, Array(change.lost.prefix(3)))]
    }

    private func overruns(in run: Run) -> [Finding] {
        budgets.compactMap { budget in
            let value = budget.figure.valueCountingNever(in: run)
            if let value, value < budget.limit || (budget.allowsLimit && value == budget.limit) { return nil }
            let bound = (budget.allowsLimit ? FailureLine.atMost : .under)(["limit": budget.limit.plain])
            let line: FailureLine = value == nil ? .neverAgainstBudget : .overBudget
            let text = line(["figure": budget.figure.name, "value": value?.plain ?? "", "bound": bound])
            return (budget.figure, text, budget.figure.worstTraces(in: run))
        }
    }
}
