import Foundation
import IMEAudit
import IMEMeasurement
import IMESupport

/// A surveyed site as a box that probes can be typed into.
package final class PageBox: ProbedBox {
    package let abilities: BoxAbilities
    private let site: Site

    package init(_ site: Site, latency: Double = 80) {
        var abilities = BoxAbilities()
        abilities.orders = KeyOrder.allCases
        abilities.readsTextBack = true
        abilities.latency = latency
        abilities.timeTolerance = site.clock == .virtual ? 0 : 45
        self.site = site
        self.abilities = abilities
    }

    package func play(_ probes: [Probe]) async throws -> [BoxLog] {
        try await onOwnThread { [self] in try site.play(probes, latency: { _, _ in self.abilities.latency }) }
    }

    package func evidence(of fault: Fault) async throws -> Fault.Evidence {
        let shown = try await onOwnThread { [self] in
            try [fault.probe, fault.control].compactMap { $0 }.parallelMap(waitingThreads: 2) {
                try look(at: $0, for: fault.kind)
            }
        }
        var evidence = Fault.Evidence()
        evidence.source = shown[0].source
        evidence.picture = shown[0].picture
        evidence.expectedPicture = shown.dropFirst().first?.picture
        return evidence
    }

    private func look(at probe: Probe, for kind: FaultKind) throws -> (picture: String, source: SourceLine?) {
        var options = VisitOptions(for: probe) { _ in abilities.latency }
        options.watchesCode = true
        return try site.visit(options) { page in
            let finder = SourceFinder(tab: page.spendTab())
            let log = SearchEndpoints.marking([try page.play(probe)])[0]
            var lines = try finder.lines(blamedIn: page.evaluate("__imesim.blame.report()"))
            lines[.searches] = finder.line(in: log.searches.map(\.stack))
            let key = log.keys.last?.typed.time ?? 0
            let sent = log.messages.filter { $0.sent.time >= key && $0.effect?.kind == .sent }
            lines[.acts] = finder.line(in: log.acts.filter { $0.time >= key }.map(\.stack) + sent.map(\.stack))
            return (try page.screenshot(), kind.check.sourceRoles.lazy.compactMap { lines[$0] }.first)
        }
    }
}

/// For work that blocks, which a task must not.
package func onOwnThread<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
        Thread.detachNewThread { continuation.resume(with: Result(catching: work)) }
    }
}
