import IMEPolicy
import IMESupport

/// A login: cookies and local storage, as Playwright's `storageState` saves them.
package struct StorageState: Sendable {
    var cookies: [JSON] = []
    /// By origin, each a list of names and values.
    var localStorage: [(key: String, value: JSON)] = []
    /// Every cookie's and entry's value, and the strings within those that are JSON.
    package private(set) var values: [String] = []

    package init() {}

    package init(_ json: JSON) throws(InputError) {
        guard json["cookies"] != nil || json["origins"] != nil else {
            throw InputError(#"a storage state has "cookies" or "origins", as Playwright saves them"#)
        }
        for cookie in json["cookies"] == nil ? [] : try json.requiredArray("cookies") {
            _ = try cookie.requiredText("name")
            if cookie["url"] == nil { _ = try cookie.requiredText("domain") }
            // Playwright writes -1 for a cookie that lasts for the session.
            let kept =
                ["name", "value", "url", "domain", "path", "httpOnly", "secure", "sameSite"]
                + (cookie["expires"]?.number ?? -1 > 0 ? ["expires"] : [])
            cookies.append(.object((cookie.members ?? []).filter { kept.contains($0.key) }))
            values += Self.strings(in: cookie["value"] ?? .null)
        }
        for origin in json["origins"] == nil ? [] : try json.requiredArray("origins") {
            let entries = origin["localStorage"]?.array ?? []
            localStorage.append((try origin.requiredText("origin"), .array(entries)))
            values += entries.flatMap { Self.strings(in: $0["value"] ?? .null) }
        }
    }

    private static func strings(in value: JSON) -> [String] {
        guard let text = value.string else {
            return (value.array ?? value.members?.map(\.value) ?? []).flatMap(strings)
        }
        return [text] + ((try? JSON(parsing: text)).map(strings) ?? [])
    }
}
