import Foundation
import IMEAudit
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// A surveyed site as a box that probes can be typed into.
package final class PageBox: ProbedBox {
    package let abilities: BoxAbilities
    private let site: Site
    private let searches: SearchRequests

    /// The page is compared this soon after a key, so that few ticks of a clock fall in between.
    private static let glance = 120.0

    package init(_ site: Site, latency: Double = 80) {
        var abilities = BoxAbilities()
        abilities.enterOrders = KeyOrder.allCases
        abilities.escapeOrders = KeyOrder.allCases
        abilities.readsTextBack = true
        abilities.givesEvidence = true
        abilities.latency = latency
        abilities.timeTolerance = site.clock == .virtual ? 0 : 45
        self.site = site
        self.abilities = abilities
        searches = SearchRequests(trustsEveryQuery: site.settings.requests != nil)
    }

    package func play(_ probes: [Probe]) async throws -> [ProbeResult] {
        // The driver blocks, which a task must not.
        try await withCheckedThrowingContinuation { continuation in
            Thread.detachNewThread { [self] in
                continuation.resume(with: Result { try results(of: site.sideBySide(probes) { try self.visit($0) }) })
            }
        }
    }

    /// Requests are sorted only once the whole batch is in, so that the order of its visits does not matter.
    private func results(of visits: [(result: ProbeResult, log: PageLog)]) -> [ProbeResult] {
        for visit in visits { searches.learn(from: visit.log) }
        return visits.map { visit in
            var result = visit.result
            result.requests = searches.searches(in: visit.log).map { .init(time: $0.time, text: $0.text) }
            return result
        }
    }

    private func visit(_ probe: Probe) throws -> (result: ProbeResult, log: PageLog) {
        var options = VisitOptions()
        options.latency = abilities.latency
        options.hold = probe.hold.map { ($0.sentBefore, $0.until) }
        if probe.gathersEvidence { options.scripts = [Self.blameScript] }
        return try site.visit(options) { page in
            let finder = probe.gathersEvidence ? SourceFinder(page: page, redacting: site.redacting) : nil
            var result = try type(probe, into: page)
            let log = try page.log()
            result.initialRows = log.initialRows
            result.screens = log.screens.map { .init(time: $0.time, rows: $0.rows) }
            let acts = probe.watchesLastStep ? acts(in: log, since: probe.steps.last?.time ?? 0) : []
            result.effects += acts.map(\.effect)
            if let finder {
                result.sources = try finder.lines(blamedIn: page.evaluate("__imesimBlame.report()"))
                result.sources[.searches] = finder.line(in: searches.searches(in: log).map(\.stack))
                for act in acts { result.effectSources[act.effect] = finder.line(in: [act.stack]) }
                result.picture = try page.screenshot()
            }
            return (result, log)
        }
    }

    private func type(_ probe: Probe, into page: Page) throws -> ProbeResult {
        var result = ProbeResult()
        func noteText() throws { result.texts.append(site.redacting(try page.fieldText() ?? "")) }
        for (index, step) in probe.steps.enumerated() {
            try page.advance(to: step.time)
            if index > 0 { try noteText() }
            if probe.watchesLastStep && index == probe.steps.count - 1 {
                try page.seal()
                try page.evaluate(Self.watchScript)
            }
            try page.perform(step)
        }
        if probe.watchesLastStep, let key = probe.steps.last {
            try page.advance(to: key.time + Self.glance)
            let places = try page.evaluate("__imesimWatch.changedPlaces()").array ?? []
            result.effects = places.compactMap(\.string).map { Effect(.changedPage, site.redacting($0)) }
        }
        try page.advance(to: probe.end)
        try noteText()
        if probe.watchesLastStep, let change = try page.evaluate("__imesimWatch.fieldChange()").string {
            result.effects += Effect.Kind(rawValue: change).map { [Effect($0)] } ?? []
        }
        return result
    }

    private func acts(in log: PageLog, since key: Double) -> [(effect: Effect, stack: String)] {
        let acts = log.acts.filter { $0.time >= key }.map { act in
            let effect =
                switch act.kind {
                case .navigation, .history, .popup: Effect(.navigated, act.detail.asSteadyAddress)
                case .submit: Effect(.submitted, act.detail.asSteadyAddress)
                case .dialog: Effect(.openedDialog)
                }
            return (effect, act.stack)
        }
        let sent = searches.otherMessages(in: log).filter { $0.time >= key }
        return acts + sent.map { (Effect(.sent, "\($0.method) \($0.url.asSteadyAddress)"), $0.stack) }
    }

    private static let watchScript = script(PackageResources.key_watch_js, "__imesimWatch = new KeyWatch()")
    private static let blameScript = script(PackageResources.blame_js, "__imesimBlame = new Blame()")

    private static func script(_ source: [UInt8], _ assignment: String) -> String {
        "(() => {\n\(String(decoding: source, as: UTF8.self))\nglobalThis.\(assignment);\n})()\n"
            + "//# sourceURL=imesim://audit\n"
    }
}

extension Page {
    fileprivate func perform(_ step: Probe.Step) throws {
        switch step.input {
        case .key:
            // Whatever key the script names, an ordinary one does its work here.
            try type(step.field, key: step.key.count == 1 ? step.key : "Unidentified")
        case .keyless: try type(step.field, key: nil)
        case .enter(let order): try type(step.field, key: "Enter", order: order)
        case .escape(let order): try type(step.field, key: "Escape", order: order)
        case .paste: try paste(step.field.text)
        }
    }
}
