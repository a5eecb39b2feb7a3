import Foundation
import IMEAudit
import IMEMeasurement
import IMEPolicy

/// What `Harness.check` found wrong. Thrown from a test, it prints each finding with a timeline.
public struct CheckFailure: LocalizedError, CustomStringConvertible {
    /// The model's faults, and the policy that it behaves like.
    public let audit: ModelAudit
    /// The budgets, and the figures of the baseline, that it missed.
    public let failures: [Gate.Failure]
    /// What it did with the corpus.
    public let run: Run
    /// Each finding, with a timeline.
    public let description: String

    /// The same as `description`.
    public var errorDescription: String? { description }
}

extension Harness {
    /// Looks for the faults that `imesim audit` looks for in a page, and for a policy that the model behaves like.
    /// Words come from the corpus, every answer takes the median latency, and no search fails.
    @MainActor
    public func audit(
        in time: Time = .virtualTime, _ makeBox: @escaping @MainActor (SimulatedApp) throws -> SearchBox
    ) async throws -> ModelAudit {
        let time = available(time)
        var steady = self
        steady.latency = .fixed(latency.median)
        steady.latencies = [:]
        steady.failures = [:]
        return try await steady.playing(in: time, makeBox) { player, _ in
            try await ModelAudit(using: player, of: steady, in: time)
        }
    }

    /// A whole test: audits the model, types the corpus into it, and holds the run against a gate.
    ///
    /// - Parameters:
    ///   - budgets: Written as on the command line: `target_ms.p50<=900`, `queries.mean<=6`.
    ///   - baseline: An earlier run of the same name, with `tolerances` such as `p95=10%`.
    ///   - allowed: Faults that do not fail the test.
    /// - Throws: `CheckFailure` for a fault, a missed budget, a regression, a search that ends on old rows, or a model
    ///   that never shows any target.
    @MainActor @discardableResult
    public func check(
        in time: Time = .virtualTime, named name: String = "view-model", budgets: [String] = [],
        baseline: Baseline? = nil, tolerances: [String] = [], allowing allowed: Set<ModelAudit.Fault> = [],
        _ makeBox: @escaping @MainActor (SimulatedApp) throws -> SearchBox
    ) async throws -> Run {
        let time = available(time)
        let hasGate = baseline != nil || !budgets.isEmpty
        let gate = hasGate ? try Gate(baseline: baseline, tolerances: tolerances, budgets: budgets) : nil
        let run = try await run(in: time, named: name, makeBox)
        let audit = try await audit(in: time, makeBox)
        let failures = try gate?.failures(in: [run]) ?? []
        var findings = allowed.isSuperset(of: audit.faults) ? [] : [audit.description]
        let targeted = run.traces.filter { $0.target != nil }
        if let first = targeted.first, targeted.allSatisfy(\.missesTarget) {
            findings.append(
                "No search ever showed its target. See that rows gives the rows' names, and that the backend has the "
                    + "corpus's targets.\n\n" + (run.history(of: first.id)?.timeline ?? ""))
        }
        let stale = run.observations.filter(\.endsOnOldRows)
        if let first = stale.first, findings.isEmpty, allowed.isDisjoint(with: [.staleAnswer, .lostCommit]) {
            findings.append(
                "\(stale.count.counting("trace")) ended on the rows of an earlier text. Search at every edit, and show only the latest answer.\n\n"
                    + (run.history(of: first.typing.id)?.timeline ?? ""))
        }
        if !failures.isEmpty { findings.append(GateError(failures, in: [run]).description) }
        guard !findings.isEmpty else { return run }
        throw CheckFailure(audit: audit, failures: failures, run: run, description: findings.joined(separator: "\n\n"))
    }
}
