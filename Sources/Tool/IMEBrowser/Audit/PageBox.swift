import Foundation
import IMEAudit
import IMEMeasurement
import IMESupport

/// A surveyed field as a box that probes can be typed into.
package final class PageBox: ProbedBox {
    package let abilities: BoxAbilities
    private let site: Site
    private let extraScript: String?

    /// `extraScript` runs before the page's own scripts.
    package init(_ site: Site, latency: Double = 80, adding extraScript: String? = nil) {
        var abilities = BoxAbilities()
        abilities.orders = KeyOrder.allCases
        abilities.readsTextBack = true
        abilities.mayHaveRows = site.settings.rows != nil
        abilities.latency = latency
        abilities.timeTolerance = site.clock == .virtual ? 0 : 45
        self.site = site
        self.abilities = abilities
        self.extraScript = extraScript
    }

    package func play(_ probes: [Probe]) async throws -> [BoxLog] {
        try Task.checkCancellation()
        return try await onOwnThread {
            try probes.parallelMap(waitingThreads: self.site.clock.tabsAtOnce) { probe in
                try self.site.visit(self.options(for: probe)) { try $0.play(probe) }
            }
        }
    }

    package func evidence(of fault: Fault) async throws -> Fault.Evidence {
        try await onOwnThread { [self] in
            let visits = try [fault.probe, fault.control].compactMap { $0 }.parallelMap(waitingThreads: 2) {
                try self.watch($0)
            }
            let finder = SourceFinder(shown: visits[0], control: visits.dropFirst().first) { places in
                try self.site.visit { try $0.ask("originalPlaces", .array(places)).array ?? [] }
            }
            var evidence = Fault.Evidence()
            // The line is a convenience, and no reason to fail an audit.
            evidence.source = try? finder.line(for: fault)
            evidence.picture = visits[0].picture
            evidence.expectedPicture = visits.dropFirst().first?.picture
            return evidence
        }
    }

    private func options(for probe: Probe) -> VisitOptions {
        var options = VisitOptions(for: probe) { _ in abilities.latency }
        options.extraScript = extraScript
        return options
    }

    private func watch(_ probe: Probe) throws -> WatchedVisit {
        var options = options(for: probe)
        options.watchesCode = true
        return try site.visit(options) { page in
            let log = SearchEndpoints.marking([try page.play(probe, beforeLastKey: page.tab.forgetBranchCounts)])[0]
            let noted = try page.evaluate("__imesim.blame.report()")
            func stacks(_ name: String) -> [String] { noted[name]?.array?.compactMap(\.string) ?? [] }
            func followsLastKey(_ stamp: BoxLog.Stamp) -> Bool { log.keys.last.map { $0.typed < stamp } ?? false }
            let acts =
                log.acts.filter { followsLastKey($0.done) }.map(\.stack)
                + log.messages.filter { followsLastKey($0.sent) && $0.effect?.kind == .sent }.map(\.stack)
                + stacks("acts")
            let all = (acts + log.searches.map(\.stack) + stacks("writes")).joined()
            let scripts = try page.tab.scripts(reportedTo: page.traffic) { all.contains($0) }
            return WatchedVisit(
                picture: try page.screenshot(), scripts: scripts, actStacks: acts,
                searchStacks: log.searches.map(\.stack),
                writeStacks: stacks("writes"))
        }
    }
}

/// For work that blocks, which a task must not.
package func onOwnThread<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
        Thread.detachNewThread { continuation.resume(with: Result(catching: work)) }
    }
}
