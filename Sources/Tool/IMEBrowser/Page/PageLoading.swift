import Foundation
import IMEPolicy
import IMESupport

extension Page {
    /// How long the page is given to attach its handlers, between the field's appearing and the first key.
    private var grace: Double { clock == .virtual ? 1000 : 400 }

    /// Loads the page, takes the steps, waits for the field, and sets the clock to 0.
    func open(watchingForCode: Bool, usesMacShortcuts: Bool) throws {
        if let failure = try tab.navigate(to: access.url) {
            throw ServiceError(
                "cannot load \(settings.url): \(failure)",
                settings: failure.hasPrefix("no answer") ? ["pageTimeout"] : [])
        }
        let status = try wait { try ask("visit.loaded").number }
        if let status, status >= 400 {
            throw ServiceError(
                "cannot load \(settings.url): HTTP \(status.plain)",
                settings: [401, 403].contains(status) ? ["storageState", "cookie", "pageHeader"] : [])
        }
        for step in settings.steps {
            switch step {
            case .click(let selector): try click(selector)
            case .press(let key): try act(PageInput.pressing((usesMacShortcuts ? key.onMac : key).unaided))
            case .type(let text): try act([.commit(try Secrets.filling(text, from: settings.environment))])
            }
        }
        // The likeliest field may not be the first to appear.
        if settings.input == nil { _ = try wait { try idle(grace * 3) } }
        let found = try wait { () -> String? in
            guard let input = try findField() else { return nil }
            try idle(grace)
            try clear()
            return try ask("visit.hasFocus").bool == true ? input : nil
        }
        guard let found else { throw try missingField() }
        input = found
        if !watchingForCode { tab.stopReportingRequests() }
        try ask("start")
    }

    /// A login that has expired would otherwise have its own fields audited, and pass for the page.
    func refuseLoginInItsPlace() throws {
        func trimmed(_ path: String?) -> [Substring] { (path ?? "").split(separator: "/") }
        let reached = try tab.evaluate("location.pathname").string
        guard trimmed(reached) != trimmed(URLComponents(string: access.url)?.percentEncodedPath),
            try ask("visit.suggestions")["asksToLogIn"]?.bool == true
        else { return }
        throw InputError(
            "the page went to \(quoted(reached ?? "")), which asks for a login",
            settings: ["storageState", "cookie", "pageHeader"])
    }

    /// Refuses any that the browser cannot parse. Each comes with the name of its setting.
    func check(selectors: [(text: String, setting: String)]) throws {
        for (text, setting) in selectors {
            do {
                try evaluate(
                    "document.createDocumentFragment().querySelector(\(JSON.string(text.replacing(" >>> ", with: " ")).text))"
                )
            } catch is Tab.ScriptFailure {
                throw InputError("\(quoted(text)) is not a CSS selector", settings: [setting])
            }
        }
    }

    private func click(_ selector: String) throws {
        guard let place = try wait(for: { try ask("visit.placeToClick", .string(selector)).members }) else {
            let buttons = try ask("visit.suggestions")["buttons"]
            throw InputError(
                "nothing to click matches \(quoted(selector))\(Self.hint("try", buttons))", settings: ["click"])
        }
        // The element may not have its handler yet, and may move until it has.
        try idle(grace)
        try tab.click(at: .object(ask("visit.placeToClick", .string(selector)).members ?? place))
        _ = try wait { try idle(grace) }
    }

    private func act(_ inputs: [PageInput]) throws {
        // The page may not have its handler yet.
        _ = try wait { try idle(grace) }
        try tab.perform(inputs, frame: nil)
        _ = try wait { try idle(grace) }
    }

    private func findField() throws -> String? {
        if let input = try ask("visit.findField").string { return input }
        guard frame == nil else { return nil }
        for id in try foreignFrames() {
            frame = id
            if (try? idle(100)) != nil, let input = try? ask("visit.findField").string { return input }
        }
        frame = nil
        return nil
    }

    /// Joins the lists that a call gives in the page and in each frame of another origin.
    func askEveryFrame(_ method: String, _ arguments: JSON...) throws -> [JSON] {
        let own = frame
        defer { frame = own }
        frame = nil
        var all = try ask(method, with: arguments).array ?? []
        for id in try foreignFrames() {
            frame = id
            if id != own { try? idle(grace) }
            all += (try? ask(method, with: arguments).array) ?? []
        }
        return all
    }

    /// The execution contexts of the frames of other origins, each of which has a driver and a clock of its own.
    private func foreignFrames() throws -> [Int] {
        guard try evaluate("frames.length").number != 0 else { return [] }
        try spendTab().startReportingFrames()
        return traffic.frames.filter {
            (try? tab.evaluate("self !== top && !frameElement && '__imesim' in self", frame: $0))?.bool == true
        }
    }

    /// Tries until `attempt` has a value, while the page's time passes and it perhaps moves to another document.
    private func wait<Value>(for attempt: () throws -> Value?) throws -> Value? {
        let deadline = Date(timeIntervalSinceNow: settings.timeout / 3000)
        var tries = 0
        repeat {
            do {
                if let value = try attempt() { return value }
                try idle(100)
            } catch let failure as Tab.ScriptFailure where failure.isDocumentGone {
                frame = nil
                _ = try? ask("visit.loaded")
            }
            tries += 1
            if tries > 100 { Thread.sleep(forTimeInterval: 0.05) }
        } while Date() < deadline || tries < 3
        return nil
    }

    private func idle(_ duration: Double) throws { try ask("idle", .number(duration), lasting: duration) }

    private func missingField() throws -> any Error {
        let found = try ask("visit.suggestions")
        if let covered = try ask("visit.findField").string { return CoveredField(selector: covered) }
        let cause =
            settings.input.map { "no field that can be typed into matches \(quoted($0))" }
            ?? "the page has no field that can be typed into"
        if found["fields"]?.array?.isEmpty == false {
            return InputError(cause + Self.hint("the likely ones are", found["fields"]), settings: ["input", "click"])
        }
        if found["asksToLogIn"]?.bool == true {
            return InputError(cause + "; it asks for a login", settings: ["storageState", "cookie", "pageHeader"])
        }
        return InputError(
            cause + Self.hint("one may appear after a click on", found["buttons"]), settings: ["click", "press"])
    }

    static func hint(_ lead: String, _ selectors: JSON?) -> String {
        let names = (selectors?.array ?? []).compactMap(\.string).map { "'\($0.prefix(200))'" }
        return names.isEmpty ? "" : "; \(lead) \(names.joined(separator: ", "))"
    }
}

/// A field that is there, but cannot take the focus.
package struct CoveredField: Error, CustomStringConvertible {
    let selector: String

    package var description: String {
        "the field \(quoted(selector)) cannot take the focus; a dialog may cover it (--input, --click)"
    }
}
