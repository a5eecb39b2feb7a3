import Foundation
import IMEAudit
import IMEBrowser
import IMEPolicy
import IMESupport

extension Option {
    static let page = Option("page", .text("URL"), "Type into this web page in Chromium, and measure what it does")
    static let input = Option("input", .text("SELECTOR"), "The search field (default: found unaided)")
    static let rows = Option("rows", .text("SELECTOR"), "Each row of the results (default: found unaided)")
    static let rowName = Option(
        "row-name", .text("SELECTOR"), "The part of a row that is its name (default: all of it)")
    static let click = Option("click", .text("SELECTOR"), "Click this first, to bring up the field; repeats")
    static let press = Option(
        "press", .text("KEYS"), "Press this first, as in Control+k; repeats. Steps run in the order given")
    static let type = Option("type", .text("TEXT"), "Type this first, wherever the focus is; repeats")
    static let storageState = Option(
        "storage-state", .inputFile, "A login: cookies and local storage, as Playwright saves them")
    static let viewport = Option(
        "viewport", .text("WIDTHxHEIGHT"), "The window's size, such as 390x844 for a phone (default 1280x800)")
    static let order = Option(
        "order", .choice("ORDER", KeyOrder.names),
        "Whose order of key events to play: linux (default), firefox, windows, macos or safari")
    static let requests = Option(
        "requests", .text("TEXT"), "Count only requests whose URL contains this (default: every fetch and XHR)")
    static let cookie = Option("cookie", .text("NAME=VALUE"), "A cookie such as 'session=${SESSION}'; repeats")
    static let pageHeader = Option(
        "page-header", .text("HEADER"),
        "A header for the page's own origin, such as 'Authorization: Bearer ${KEY}'; repeats"
    )
    static let browser = Option("browser", .text("PATH"), "Chromium, Chrome or Edge (default: the first one found)")
    static let pageTimeout = Option(
        "page-timeout", .text("MS"), "The longest wait for the page to load or to answer (default 15000)")
    static let realTime = Option(
        "real-time", .none,
        "Run a page on the wall clock. Without a page, bench replays a sample through the app driver too, and compares")
}

extension OptionGroup {
    /// How to reach a page's field and rows.
    static let pageAccess = OptionGroup(
        "The page",
        [
            .input, .rows, .rowName, .click, .press, .type, .viewport, .requests, .storageState, .cookie, .pageHeader,
            .browser, .pageTimeout,
        ])
    static let page = OptionGroup("A real page", [.page] + pageAccess.options + [.order, .realTime])
}

extension Arguments {
    func pageSettings(url: String) throws -> PageSettings {
        let needValues = OptionGroup.page.options.filter { $0.valueName != nil }
        if let blank = given.first(where: { needValues.contains($0.option) && $0.value.trimmed.isEmpty }) {
            throw InputError("\(blank.option.name) needs a value that is not empty")
        }
        var settings = PageSettings(url: url)
        settings.input = self[.input]
        settings.rows = self[.rows]
        settings.rowName = self[.rowName]
        settings.steps = try given.compactMap { option, value in
            switch option {
            case .click: .click(selector: value)
            case .press: .press(try PageKey(shortcut: value))
            case .type: .type(value)
            default: nil
            }
        }
        settings.storageState = try storageState()
        settings.viewport = try self[.viewport].map { text in
            let sides = text.split { "x×,".contains($0) }.compactMap { Int($0.trimmed) }
            guard sides.count == 2, sides.allSatisfy((100...10_000).contains) else {
                throw InputError("--viewport is like 390x844, not \(quoted(text))")
            }
            return (sides[0], sides[1])
        }
        settings.requests = self[.requests]
        settings.cookies = all(.cookie)
        settings.headers = all(.pageHeader)
        settings.environment = ProcessInfo.processInfo.environment
        settings.realTime = has(.realTime)
        settings.timeout = try pageTimeout()
        _ = try settings.checkedAddress()
        return settings
    }

    func storageState() throws -> StorageState {
        guard let path = self[.storageState] else { return StorageState() }
        let file = try TextFile(path: path)
        let json: JSON
        do {
            json = try JSON(file: file)
        } catch {
            // The usual message quotes what it found, which here may be a secret.
            throw InputError("this is not JSON; save the login again", file: path, line: (error as? InputError)?.line)
        }
        return try InputError.locating(file: path) { try StorageState(json) }
    }

    func startBrowser() throws -> Browser {
        try Browser.start(program: self[.browser], timeout: pageTimeout(), warn: Terminal.warn)
    }

    private func pageTimeout() throws -> Double {
        try number(.pageTimeout, in: 100...Limit.longestWait) ?? PageSettings.usualTimeout
    }

    /// Nil without `--page`.
    func benchedPage() throws -> PageSettings? {
        if !has(.page), let stray = (OptionGroup.pageAccess.options + [.order]).first(where: has) {
            throw InputError("\(stray.name) needs --page")
        }
        return try self[.page].map(pageSettings)
    }
}
