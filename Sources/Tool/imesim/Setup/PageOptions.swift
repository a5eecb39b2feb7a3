import Foundation
import IMEBrowser
import IMEPolicy

extension Option {
    static let page = Option("page", .text("URL"), "Type into this web page in Chromium, and measure what it does")
    static let input = Option("input", .text("SELECTOR"), "The search field (default: found unaided)")
    static let rows = Option("rows", .text("SELECTOR"), "Each row of the results (default: found unaided)")
    static let rowName = Option(
        "row-name", .text("SELECTOR"), "The part of a row that is its name (default: all of it)")
    static let click = Option("click", .text("SELECTOR"), "Click this first, to bring up the field; repeats")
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
        "The page", [.input, .rows, .rowName, .click, .requests, .cookie, .pageHeader, .browser, .pageTimeout])
    static let page = OptionGroup("A real page", [.page] + pageAccess.options + [.realTime])
}

extension Arguments {
    func pageSettings(url: String) throws -> PageSettings {
        if let blank = given.first(where: {
            OptionGroup.page.options.map(\.name).contains($0.option.name) && $0.option.valueName != nil
                && $0.value.trimmed.isEmpty
        }) {
            throw InputError("\(blank.option.name) needs a value that is not empty")
        }
        var settings = PageSettings(url: url)
        settings.input = self[.input]
        settings.rows = self[.rows]
        settings.rowName = self[.rowName]
        settings.clicks = all(.click)
        settings.requests = self[.requests]
        settings.cookies = all(.cookie)
        settings.headers = all(.pageHeader)
        settings.environment = ProcessInfo.processInfo.environment
        settings.browser = self[.browser]
        settings.realTime = has(.realTime)
        settings.timeout = try number(.pageTimeout, in: 100...Limit.longestWait) ?? settings.timeout
        return settings
    }

    /// Nil without `--page`.
    func benchedPage() throws -> PageSettings? {
        if !has(.page), let stray = OptionGroup.pageAccess.options.first(where: has) {
            throw InputError("\(stray.name) needs --page")
        }
        return try self[.page].map(pageSettings)
    }
}
