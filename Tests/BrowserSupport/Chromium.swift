import Foundation
import IMEBrowser
import IMEMatching
import IMEPolicy
import IMESupport
import TestSupport

/// A plain tab, for the pages that imesim itself writes. No host name resolves in it.
package final class Chromium {
    private let tab: Tab
    private let files: Scratch
    private let events = Locked<[(name: String, parameters: JSON)]>([])
    private let loads = DispatchSemaphore(value: 0)

    package init() throws {
        files = try Scratch()
        let flags = ["--host-resolver-rules=MAP * ~NOTFOUND", "--accept-lang=en-US"]
        tab = try Tab(in: Browser.start(extraFlags: flags, timeout: 120_000))
        tab.listen { [events, loads] name, parameters in
            events.with { $0.append((name, parameters)) }
            if name == "Page.loadEventFired" { loads.signal() }
        }
        for domain in ["Runtime", "Network"] { try call("\(domain).enable") }
    }

    @discardableResult
    package func call(_ method: String, _ parameters: JSON = [:]) throws -> JSON { try tab.call(method, parameters) }

    package func open(html: String) throws { try open(path: files.write("page.html", html)) }

    package func open(path: String) throws { try load("Page.navigate", ["url": .string("file://" + path)]) }

    package func reload() throws { try load("Page.reload", [:]) }

    /// The value of a JavaScript expression, awaited if it is a promise.
    @discardableResult
    package func evaluate(_ script: String) throws -> JSON {
        do { return try tab.evaluate(script, asUser: true) } catch { throw ServiceError("\(error)") }
    }

    package func compose(_ marked: String) throws {
        let end = JSON(marked.utf16.count)
        try call("Input.imeSetComposition", ["text": .string(marked), "selectionStart": end, "selectionEnd": end])
    }

    package func commit(_ text: String) throws { try call("Input.insertText", ["text": .string(text)]) }

    package func emulatePhone() throws {
        try call(
            "Emulation.setDeviceMetricsOverride",
            ["width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": .bool(true)])
    }

    package var scriptErrors: [String] { events(named: "Runtime.exceptionThrown").map(\.text) }

    /// What the pages tried to fetch from anywhere but themselves.
    package var networkRequests: [String] {
        events(named: "Network.requestWillBeSent").compactMap { $0["request"]?["url"]?.string }
            .filter { url in !["file:", "data:", "blob:"].contains(where: url.hasPrefix) }
    }

    private func events(named name: String) -> [JSON] {
        events.with { $0.filter { $0.name == name }.map(\.parameters) }
    }

    private func load(_ method: String, _ parameters: JSON) throws {
        while loads.wait(timeout: .now()) == .success {}
        try call(method, parameters)
        guard loads.wait(timeout: .now() + 120) == .success else { throw ServiceError("the page did not load") }
    }
}
