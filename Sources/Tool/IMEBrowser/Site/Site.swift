import Foundation
import IMEAudit
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// What differs from one visit to the next.
package struct VisitOptions: Sendable {
    /// How long after a query it is answered.
    package var latency = 80.0
    package var latencyByText: [String: Double] = [:]
    package var hold: Probe.Hold?
    /// Whether to note where the page's code stands when it does what a fault turns on.
    var watchesCode = false
    /// What a page that uses the shipped module sends in the place of each text.
    var keysByText: [String: String] = [:]
    /// Whether a key will be watched, and so the page cut off from the network.
    var willSeal = false
    var isSafari = false
    /// For `Math.random`. Any but 0 also sets the date back.
    var seed = 0
    var extraScript: String?
    /// Whether a page that has opened before is loaded once more if it comes without its field.
    var mayReload = true
    /// Overrides the site's.
    package var clock: PageClock?

    package init(clock: PageClock? = nil) { self.clock = clock }

    /// `latency` gives the wait for a text, and for any other where that is nil.
    init(for probe: Probe, latency: (String?) -> Double) {
        self.latency = latency(nil)
        hold = probe.hold
        willSeal = probe.steps.contains { $0.watch != nil }
        isSafari = probe.steps.contains { $0.order == .safari }
        for text in Set(probe.steps.flatMap { [$0.field.text, $0.field.committedText] }) where !text.trimmed.isEmpty {
            latencyByText[text] = latency(text)
            keysByText[text] = SearchKeys.forText(text).joined(separator: " ")
        }
    }
}

/// One field of a page, and the tabs that visit it. Any thread may use it.
package final class Site: Sendable {
    /// What the visits so far have shown.
    struct Knowledge {
        /// With the selectors that were found filled in.
        var settings: PageSettings
        var clock: PageClock
        /// Work that the virtual clock gave up waiting for.
        var endless: Set<String> = []
        /// Where the page sends requests when no Enter is pressed.
        var endpoints: Set<String> = []
        /// Until typing has shown that it loads no code.
        var importsLate = true
        /// Whether its shortcuts take Meta for Control once it believes that it is in Safari.
        var usesMacShortcuts = false
    }

    let knowledge: Locked<Knowledge>
    private let access: Access
    private let pool: TabPool
    /// Every visit starts at the same date, so that a clock on the page reads the same in a probe and its control.
    private let epoch = (Date().timeIntervalSince1970).rounded(.down) * 1000

    package convenience init(_ settings: PageSettings, in browser: Browser) throws {
        self.init(settings, access: try Access(settings), pool: TabPool(browser: browser))
    }

    /// Another field of the same page.
    package convenience init(_ page: Site, field: String?, keepsRows: Bool) {
        var settings = page.settings
        settings.input = field
        if !keepsRows {
            settings.rows = nil
            settings.rowName = nil
        }
        self.init(settings, access: page.access, pool: page.pool)
    }

    private init(_ settings: PageSettings, access: Access, pool: TabPool) {
        self.access = access
        self.pool = pool
        knowledge = Locked(Knowledge(settings: settings, clock: settings.realTime ? .wall : .virtual))
    }

    package var clock: PageClock { knowledge.with { $0.clock } }
    package var settings: PageSettings { knowledge.with { $0.settings } }

    /// For a report: without the query string or a user, where a secret may be written out.
    package var shownAddress: String {
        guard var parts = URLComponents(string: access.url), parts.scheme != "file" else { return settings.url }
        parts.user = nil
        parts.password = nil
        parts.query = nil
        parts.fragment = nil
        return parts.string ?? ""
    }

    /// Opens the page with empty storage and caches, and hands it over at time 0 with its field focused.
    package func visit<Value>(_ options: VisitOptions = VisitOptions(), _ body: (Page) throws -> Value) throws -> Value
    {
        let known = knowledge.with { $0 }
        do {
            return try pool.withPlace(on: options.clock ?? known.clock) {
                let (page, scripts) = try open(options, knowing: known)
                let value = try body(page)
                try retire(page, scripts: scripts)
                return value
            }
        } catch let failure as Tab.ScriptFailure {
            let cause = failure.isDocumentGone ? "the page went away during the typing" : "the page could not be driven"
            throw ServiceError("\(cause): \(failure.message.prefix(400))")
        }
    }

    /// Each idle tab holds a process of the browser's, which a run over many pages must get back.
    package func closeTabs() { pool.closeSpares() }

    /// Types each probe into a fresh page. `latency` gives the wait for a text in the probe at a position.
    package func play(
        _ probes: [Probe], latency: @Sendable (Int, String?) -> Double, progress: @Sendable () -> Void = {}
    ) throws -> [BoxLog] {
        try probes.indices.parallelMap(waitingThreads: clock.tabsAtOnce) { index in
            defer { progress() }
            return try visit(VisitOptions(for: probes[index]) { latency(index, $0) }) { try $0.play(probes[index]) }
        }
    }

    /// Loads the page until it comes with its field, or the tries run out.
    private func open(_ options: VisitOptions, knowing known: Knowledge) throws -> (Page, scripts: [JSON]) {
        let usual = options.isSafari && known.usesMacShortcuts
        var macShortcutsByTry = [usual]
        if options.isSafari && !usual { macShortcutsByTry.append(true) }
        // A development server may send one blank page while it rebuilds, which should not cost the whole run.
        if options.mayReload && pool.hasOpenedPage.with({ $0 }) { macShortcutsByTry += macShortcutsByTry }
        while true {
            let usesMacShortcuts = macShortcutsByTry.removeFirst()
            let (page, scripts) = try prepare(options, knowing: known)
            do {
                try page.open(watchingForCode: known.importsLate, usesMacShortcuts: usesMacShortcuts)
            } catch is InputError where !macShortcutsByTry.isEmpty {
                continue
            }
            pool.hasOpenedPage.with { $0 = true }
            if usesMacShortcuts { knowledge.with { $0.usesMacShortcuts = true } }
            return (page, scripts)
        }
    }

    /// A tab that is ready to load the page, and the identifiers of the scripts that were added to it.
    private func prepare(_ options: VisitOptions, knowing known: Knowledge) throws -> (Page, scripts: [JSON]) {
        let settings = known.settings
        let clock = options.clock ?? known.clock
        let script = InjectedScript.installation(settings: driverSettings(known, options, clock: clock))
        let traffic = Traffic(access: access, installation: script)
        // A tab that has run the page keeps its compiled code, whose branches are not counted.
        let spare = options.watchesCode ? nil : pool.takeSpare()
        let tab = try spare ?? Tab(in: pool.browser, canBeSealed: settings.canBeSealed)
        tab.listen { [weak tab] method, parameters in tab.map { traffic.handle(method, parameters, in: $0) } }
        let page = Page(tab: tab, traffic: traffic, settings: settings, access: access, clock: clock)
        if spare == nil { try setUp(page) }
        if options.watchesCode { try page.spendTab().startCountingBranches() }
        if !access.headers.isEmpty { try tab.intercept(access.origin) }
        let scripts = [script, options.extraScript].compactMap { $0 }
        return (
            page,
            try tab.prepareVisit(runningFirst: scripts, cookies: access.cookies, freezesAnimations: clock == .virtual)
        )
    }

    private func setUp(_ page: Page) throws {
        let settings = page.settings
        var named = [(settings.input, "input"), (settings.rows, "rows"), (settings.rowName, "rowName")]
        for case .click(let selector) in settings.steps { named.append((selector, "click")) }
        try page.check(selectors: named.compactMap { text, name in text.map { ($0, name) } })
        try page.tab.setUp(runningFirst: InjectedScript.definitions, viewport: settings.viewport)
    }

    private func retire(_ page: Page, scripts: [JSON]) throws {
        let state = try page.ask("visit.retire")
        knowledge.with { known in
            known.endless.formUnion(state["endless"]?.array?.compactMap(\.string) ?? [])
            known.settings.input = page.input
        }
        // A page on the wall clock runs on, and one whose URL has a fragment would not be loaded again.
        guard state["isReusable"]?.bool == true, !page.isSpent, page.clock == .virtual, page.traffic.documents == 1,
            !access.url.contains("#")
        else { return }
        try page.tab.reset(removing: scripts)
        if page.traffic.isSealed { try page.tab.unseal() }
        pool.keep(page.tab)
    }

    private func driverSettings(_ known: Knowledge, _ options: VisitOptions, clock: PageClock) -> JSON {
        let settings = known.settings
        return [
            "isVirtual": .bool(clock == .virtual), "input": JSON(settings.input), "rows": JSON(settings.rows),
            "rowName": JSON(settings.rowName), "rowLimit": JSON(settings.rowLimit), "requests": JSON(settings.requests),
            "latency": .number(options.latency),
            "latencyByText": .object(options.latencyByText.map { ($0.key, .number($0.value)) }),
            "keysByText": .object(options.keysByText.map { ($0.key, .string($0.value)) }),
            "hold": options.hold.map { ["sentBefore": .number($0.sentBefore), "until": .number($0.until)] } ?? .null,
            "timeout": .number(settings.timeout), "endless": .array(known.endless.map(JSON.string)),
            "endpoints": .array(known.endpoints.map(JSON.string)), "importsLate": .bool(known.importsLate),
            "watchesCode": .bool(options.watchesCode), "willSeal": .bool(options.willSeal),
            "isSafari": .bool(options.isSafari),
            "seed": JSON(options.seed), "epoch": .number(epoch - Double(options.seed) * 1000),
            "localStorage": .object(settings.storageState.localStorage),
        ]
    }
}
