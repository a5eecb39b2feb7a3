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

    /// Makes the field go to `field` by pasting what is new in it.
    package func paste(reaching field: FieldState) throws {
        var inputs = keyboard.inputs(reaching: field, key: nil, order: .linux)
        guard case .commit(let text) = inputs.popLast() else { return }
        try tab.perform(inputs + [.key(.control, isDown: true)], frame: frame)
        let isLeftToBrowser = try ask("announcePaste", .string(text)).bool == true
        try tab.perform((isLeftToBrowser ? [.commit(text)] : []) + [.key(.control, isDown: false)], frame: frame)
    }

    /// Erases whatever the field holds. In an empty one, Backspace might delete something else.
    func clear() throws {
        if try ask("visit.selectAll").bool == true {
            try tab.perform(PageInput.pressing(.named("Backspace")), frame: frame)
        }
        keyboard.forgetText()
    }

    /// Types a whole probe, and waits for its end.
    func play(_ probe: Probe, beforeLastKey: () throws -> Void = {}) throws -> BoxLog {
        keyboard.language = probe.language
        var texts: [String?] = []
        for (index, step) in probe.steps.enumerated() {
            texts.append(
                try press(
                    step, at: (step.time - probe.start).tidied,
                    first: index == probe.steps.count - 1 ? beforeLastKey : {}))
        }
        texts.append(try probe.end.map { try move("advance", to: $0 - probe.start) } ?? finish())
        var log = try log(from: probe.start)
        log.texts = Array(texts.dropFirst())
        return log
    }

    /// Does a step at its time, and logs it. Returns the field's text before it.
    @discardableResult
    func press(_ step: Probe.Step, at time: Double, first: () throws -> Void = {}) throws -> String? {
        let text = try move("awaitKey", to: time, JSON(step.watch))
        // A key that leaves the marked text alone, as in paging through candidates, need bring no input event. One would
        // redraw the rows, and so hide what the key did to them.
        let isKeyAlone = step.watch != nil && step.field == moments.last?.field
        moments.append(Moment(time: time, cause: step.key, field: step.field))
        if step.watch != nil && !traffic.isSealed { try traffic.seal(tab) }
        try first()
        switch step.input {
        case .key, .neutralKey, .keyless:
            let key = step.input == .key ? step.key : step.input == .neutralKey ? "Unidentified" : nil
            let inputs = keyboard.inputs(reaching: step.field, key: key, order: step.order)
            try tab.perform(inputs.filter { !isKeyAlone || $0 != .mark(step.field.marked) }, frame: frame)
        case .paste: try paste(reaching: step.field)
        case .clear: try clear()
        case .passedOnKey:
            try tab.perform(keyboard.inputs(passingOn: step.key, reaching: step.field, order: step.order), frame: frame)
        case .ordinaryKey: try tab.perform(keyboard.inputs(pressing: step.key, reaching: step.field), frame: frame)
        }
        return text
    }

    /// Nil if the field has gone.
    package func fieldText() throws -> String? { try move("advance", to: time) }

    /// In the field's frame, where `__imesim` is the `PageDriver` of Injected/driver.js.
    @discardableResult
    package func evaluate(_ script: String) throws -> JSON { try tab.evaluate(script, frame: frame) }

    package func log(from start: Double = 0) throws -> BoxLog { BoxLog(try ask("log"), typing: moments, from: start) }

    /// A PNG of the field and what is around it, in Base64. It changes the page, to hide the secrets.
    func screenshot() throws -> String {
        try ask("visit.hide", .array(Secrets.current.with { $0.distinctiveForms }.map(JSON.string)))
        return try spendTab().screenshot(of: ask("visit.frameField"))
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
        try ask(method, with: arguments, lasting: duration)
    }

    func ask(_ method: String, with arguments: [JSON], lasting duration: Double = 0) throws -> JSON {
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
                let awaited =
                    reply["waitingFor"]?.string.flatMap { $0.isEmpty ? nil : ", and was last waiting for \($0)" } ?? ""
                throw ServiceError(
                    "the page did not come to rest in \((settings.timeout * 4).plain) ms\(awaited); it may be stuck in a loop, or have a worker that is",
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
    private func move(_ method: String, to time: Double, _ argument: JSON = .null) throws -> String? {
        defer { self.time = max(self.time, time) }
        return try ask(method, .number(time), argument, lasting: time - self.time).string
    }
}
