import Foundation
import IMEPolicy
import IMESupport

/// Which page to type into, and how to reach its field. The URL, headers and cookies may hold `${NAME}`.
package struct PageSettings: Sendable {
    package var url: String
    /// The field and the rows are found unaided where these are nil.
    package var input: String?
    package var rows: String?
    package var rowName: String?
    /// What to click, in order, before the field is there.
    package var clicks: [String] = []
    /// Only a request whose URL contains this is a query.
    package var requests: String?
    /// Each `Name: value`. They go to the page's own origin alone.
    package var headers: [String] = []
    /// Each `name=value`, or several parted by semicolons.
    package var cookies: [String] = []
    package var environment: [String: String] = [:]
    package var browser: String?
    package var browserFlags: [String] = []
    package var realTime = false
    /// The longest wait for the page to load or to answer.
    package var timeout = 15_000.0
    /// How many rows are read.
    package var rowLimit = 20

    package init(url: String) { self.url = url }
}

/// The address and the login with their secrets filled in.
struct Access: Sendable {
    let url: String
    /// With its last slash.
    let origin: String
    let headers: [(name: String, value: String)]
    let cookies: [JSON]

    init(_ settings: PageSettings) throws {
        func filled(_ template: String) throws -> String {
            try Secrets.pieces(of: template, environment: settings.environment).map(\.text).joined()
        }
        func pair(_ text: Substring, _ separator: Character, form: String, setting: String) throws -> (String, String) {
            let pair = Specification.Option(text, separator: separator)
            guard let value = pair.value, !pair.name.isEmpty, pair.name.utf8.allSatisfy({ (0x21..<0x7F).contains($0) }),
                !value.utf8.contains(where: { $0 < 0x20 })
            else { throw InputError("\(form), on one line", settings: [setting]) }
            return (pair.name, value)
        }
        let url = try Self.address(filled(settings.url.trimmed), shown: settings.url)
        let parts = URLComponents(string: url)
        if parts?.scheme == "file" && !(settings.cookies + settings.headers).isEmpty {
            throw InputError("a page in a file takes no cookie or header", settings: ["cookie", "pageHeader"])
        }
        self.url = url
        origin = Self.origin(of: parts)
        headers = try settings.headers.map {
            try pair(filled($0)[...], ":", form: "a header is 'Name: value'", setting: "pageHeader")
        }
        cookies = try settings.cookies.flatMap { try filled($0).split(separator: ";") }.map { [origin] in
            let (name, value) = try pair($0, "=", form: "a cookie is 'name=value'", setting: "cookie")
            return ["name": .string(name), "value": .string(value), "url": .string(origin), "path": "/"]
        }
    }

    /// Also takes what people type into an address bar: `localhost:3000`, or the path of a file.
    private static func address(_ text: String, shown: String) throws -> String {
        if FileManager.default.fileExists(atPath: text) { return URL(fileURLWithPath: text).absoluteString }
        let isLocal = ["localhost", "127.0.0.1", "[::1]"].contains(where: text.hasPrefix)
        let url = isLocal ? "http://" + text : text
        let parts = URLComponents(string: url)
        let scheme = parts?.scheme?.lowercased()
        guard scheme == "file" || (["http", "https"].contains(scheme) && parts?.host?.isEmpty == false) else {
            throw InputError("a page is an http or https URL, or a file that exists, and \(quoted(shown)) is neither")
        }
        return url
    }

    private static func origin(of parts: URLComponents?) -> String {
        let scheme = parts?.scheme?.lowercased() ?? ""
        let port = parts?.port.flatMap { $0 == (scheme == "https" ? 443 : 80) ? nil : ":\($0)" } ?? ""
        return "\(scheme)://\(parts?.encodedHost?.lowercased() ?? "")\(port)/"
    }
}
