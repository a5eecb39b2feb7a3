import Foundation
import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport

package enum PageClock: String, Sendable {
    case virtual, wall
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
        try perform(keyboard.inputs(reaching: field, key: key, order: order))
    }

    package func paste(_ text: String) throws {
        try perform([.key(.control, isDown: true)])
        let insertion = keyboard.inputs(inserting: text)
        if try ask("announcePaste", .string(text)).bool == true { try perform(insertion) }
        try perform([.key(.control, isDown: false)])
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

    package func log() throws -> PageLog { PageLog(try ask("log"), redacting: access.redacting) }

    /// A PNG, in Base64.
    package func screenshot() throws -> String { try tab.call("Page.captureScreenshot")["data"]?.string ?? "" }

    @discardableResult
    package func send(_ method: String, _ parameters: JSON = [:]) throws -> JSON {
        isSpent = true
        return try tab.call(method, parameters)
    }

    /// Like `advance`, and it also logs when the next key arrives. Returns the field's text.
    @discardableResult
    func awaitKey(at time: Double) throws -> String? { try move("awaitKey", to: time) }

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

    /// Input events keep their order among themselves, so they need no wait in between. Scripts do.
    private func perform(_ inputs: [PageInput]) throws {
        var commands: [(method: String, parameters: JSON)] = []
        for input in inputs {
            let command = input.command(frame: frame)
            if input.isScript {
                try tab.call(all: commands)
                try tab.call(command.method, command.parameters)
                commands = []
            } else {
                commands.append(command)
            }
        }
        try tab.call(all: commands)
    }
}
