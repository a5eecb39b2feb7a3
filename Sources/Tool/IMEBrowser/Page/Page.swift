import Foundation
import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport

package enum PageClock: String, Sendable {
    case virtual, wall

    /// A tab on the wall clock mostly waits.
    var tabsAtOnce: Int {
        let cores = ProcessInfo.processInfo.activeProcessorCount
        return self == .virtual ? min(cores + 1, 6) : min(max(cores * 2, 4), 8)
    }
}

/// One visit to a page. Its clock reads 0 when the field is ready. One thread uses it at a time.
package final class Page {
    package let clock: PageClock
    let tab: Tab
    let traffic: Traffic
    let settings: PageSettings
    let access: Access
    /// The execution context of the field's frame, if that has another origin than the page.
    var frame: Int?
    /// The field's selector, as given or found.
    var input = ""
    /// Set once the tab is in a state that the next visit must not inherit.
    private(set) var isSpent = false
    private var keyboard = PageKeyboard()
    private var time = 0.0
    /// What `press` has typed.
    private var moments: [Moment] = []

    /// The page is compared this soon after a watched key, so that few ticks of a clock fall in between.
    private static let glance = 120.0

    init(tab: Tab, traffic: Traffic, settings: PageSettings, access: Access, clock: PageClock) {
        self.tab = tab
        self.traffic = traffic
        self.settings = settings
        self.access = access
        self.clock = clock
    }

    /// Runs whatever is due before `time`.
    package func advance(to time: Double) throws { try move("advance", to: time) }

    /// Runs until every search is answered and the page has gone quiet. Returns the field's text.
    @discardableResult
    package func finish() throws -> String? { try finish(quiet: clock == .virtual ? 3000 : 1200) }

    /// Makes the field go to `field` as an IME would. With no `key`, there are no key events.
    package func type(_ field: FieldState, key: String?, order: KeyOrder = .linux) throws {
        try tab.perform(keyboard.inputs(reaching: field, key: key, order: order), frame: frame)
    }

    package func paste(_ text: String) throws {
        try tab.perform([.key(.control, isDown: true)], frame: frame)
        let insertion = keyboard.inputs(inserting: text)
        let isLeftToBrowser = try ask("announcePaste", .string(text)).bool == true
        try tab.perform((isLeftToBrowser ? insertion : []) + [.key(.control, isDown: false)], frame: frame)
    }

    /// Types a whole probe, and waits for its end.
    func play(_ probe: Probe) throws -> BoxLog {
        var texts: [String?] = []
        for (index, step) in probe.steps.enumerated() {
            let isWatched = probe.watchesLastStep && index == probe.steps.count - 1
            texts.append(try press(step, at: (step.time - probe.start).tidied, watching: isWatched))
        }
        texts.append(try probe.end.map { try move("advance", to: $0 - probe.start) } ?? finish())
        var log = try log(from: probe.start)
        log.texts = Array(texts.dropFirst())
        return log
    }

    /// Does a step at its time, and logs it. Returns the field's text before it.
    @discardableResult
    func press(_ step: Probe.Step, at time: Double, watching: Bool = false) throws -> String? {
        let text = try move("awaitKey", to: time)
        moments.append(Moment(time: time, cause: step.key, field: step.field))
        if watching {
            try seal()
            try ask("watchKey", .number(Self.glance))
        }
        switch step.input {
        case .key: try type(step.field, key: step.key, order: step.order)
        case .neutralKey: try type(step.field, key: "Unidentified", order: step.order)
        case .keyless: try type(step.field, key: nil)
        case .paste: try paste(step.field.text)
        }
        return text
    }

    /// Nil if the field has gone.
    package func fieldText() throws -> String? { try move("advance", to: time) }

    /// In the field's frame, where `__imesim` is the `PageDriver` of Injected/driver.js.
    @discardableResult
    package func evaluate(_ script: String) throws -> JSON { try tab.evaluate(script, frame: frame) }

    /// From now on nothing reaches a server. What tries to is still logged.
    package func seal() throws {
        isSpent = true
        try evaluate("__imesim.requests.isSealed = true")
        try traffic.seal(tab)
    }

    package func log(from start: Double = 0) throws -> BoxLog { BoxLog(try ask("log"), typing: moments, from: start) }

    /// A PNG in Base64. It changes the page, to hide the secrets.
    func screenshot() throws -> String {
        try ask("visit.hide", .array(Secrets.current.with { $0.distinctiveForms }.map(JSON.string)))
        return try spendTab().screenshot()
    }

    /// The tab, for a use that the next visit must not inherit.
    func spendTab() -> Tab {
        isSpent = true
        return tab
    }

    @discardableResult
    func finish(quiet: Double, longest: Double = 20_000) throws -> String? {
        try ask("finish", .number(quiet), .number(longest), lasting: longest).string
    }

    /// Calls a method of the injected driver. `duration` is how much of the page's time it may take.
    @discardableResult
    func ask(_ method: String, _ arguments: JSON..., lasting duration: Double = 0) throws -> JSON {
        let deadline = Date(timeIntervalSinceNow: (settings.timeout * 4 + (clock == .wall ? duration : 0)) / 1000)
        let call = "__imesim.\(method)(\(arguments.map(\.text).joined(separator: ",")))"
        var reply = try evaluate("__imesim.calls.start(\(call))")
        while reply["isDone"] == nil {
            if let address = reply["unanswered"]?.string {
                throw ServiceError(
                    "the page's request to \(address) got no answer in \(settings.timeout.plain) ms",
                    settings: ["pageTimeout", "requests"])
            }
            guard Date() < deadline else {
                throw ServiceError(
                    "the page never came to rest; it may be stuck in a loop, or have a worker that is",
                    settings: ["pageTimeout", "realTime"])
            }
            let next =
                reply["asksForCode"] == nil
                ? "poll()" : "codeHasArrived(\(traffic.awaitCode(for: settings.timeout / 3)))"
            reply = try evaluate("__imesim.calls.\(next)")
        }
        return reply["value"] ?? .null
    }

    @discardableResult
    private func move(_ method: String, to time: Double) throws -> String? {
        defer { self.time = max(self.time, time) }
        return try ask(method, .number(time), lasting: time - self.time).string
    }

}
