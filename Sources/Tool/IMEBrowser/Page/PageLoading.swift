import Foundation
import IMEPolicy
import IMESupport

extension Page {
    /// How long the page is given to attach its handlers, between the field's appearing and the first key.
    private var grace: Double { clock == .virtual ? 1000 : 400 }

    /// Loads the page, clicks what is to be clicked, waits for the field, and sets the clock to 0.
    func open(watchingForCode: Bool) throws {
        if let failure = try tab.navigate(to: access.url) {
            throw ServiceError(
                "cannot load \(settings.url): \(failure)",
                settings: failure.hasPrefix("no answer") ? ["pageTimeout"] : [])
        }
        let status = try wait { try ask("visit.loaded").number }
        if let status, status >= 400 {
            throw ServiceError(
                "cannot load \(settings.url): HTTP \(status.plain)",
                settings: [401, 403].contains(status) ? ["cookie", "pageHeader"] : [])
        }
        for selector in settings.clicks { try click(selector) }
        // The likeliest field may not be the first to appear.
        if settings.input == nil { _ = try wait { try idle(grace * 3) } }
        let found = try wait { () -> String? in
            guard let input = try findField() else { return nil }
            try idle(grace)
            return try ask("visit.prepareField").bool == true ? input : nil
        }
        guard let found else { throw try missingField() }
        input = found
        if !watchingForCode { tab.stopReportingRequests() }
        try ask("start")
    }

    /// Refuses any that the browser cannot parse. Each comes with the name of its setting.
    func check(selectors: [(text: String, setting: String)]) throws {
        for (text, setting) in selectors {
            do {
                try evaluate("document.createDocumentFragment().querySelector(\(JSON.string(text).text))")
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

    /// Looks in frames of other origins too, each of which has a driver and a clock of its own.
    private func findField() throws -> String? {
        if let input = try ask("visit.findField").string { return input }
        guard frame == nil, try evaluate("frames.length").number != 0 else { return nil }
        try spendTab().startReportingFrames()
        for id in traffic.frames {
            frame = id
            do {
                guard try evaluate("self !== top && !frameElement && '__imesim' in self").bool == true else { continue }
                try idle(100)
                if let input = try ask("visit.findField").string { return input }
            } catch is Tab.ScriptFailure {
                continue
            }
        }
        frame = nil
        return nil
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

    private func missingField() throws -> InputError {
        let found = try ask("visit.suggestions")
        let cause =
            try ask("visit.findField").string.map {
                "the field \(quoted($0)) cannot take the focus; a dialog may cover it"
            }
            ?? settings.input.map { "no field that can be typed into matches \(quoted($0))" }
            ?? "the page has no field that can be typed into"
        if found["fields"]?.array?.isEmpty == false {
            return InputError(cause + Self.hint("the likely ones are", found["fields"]), settings: ["input", "click"])
        }
        if found["asksToLogIn"]?.bool == true {
            return InputError(cause + "; it asks for a login", settings: ["cookie", "pageHeader"])
        }
        return InputError(cause + Self.hint("one may appear after a click on", found["buttons"]), settings: ["click"])
    }

    static func hint(_ lead: String, _ selectors: JSON?) -> String {
        let names = (selectors?.array ?? []).compactMap(\.string).map { "'\($0.prefix(200))'" }
        return names.isEmpty ? "" : "; \(lead) \(names.joined(separator: ", "))"
    }
}
