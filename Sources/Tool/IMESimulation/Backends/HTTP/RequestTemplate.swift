import Foundation
import IMEMatching
import IMEPolicy
import IMESupport
import IMESystem

/// How to ask the user's service: a URL, headers and perhaps a body, with `{query}` where the text goes and `${NAME}`
/// where a secret from the environment goes.
package struct RequestTemplate: Sendable {
    private enum BodyFormat: String {
        case form = "application/x-www-form-urlencoded"
        case json = "application/json"
        case jsonLines = "application/x-ndjson"
        case graphQL = "application/graphql"

        var escaping: Escaping {
            switch self {
            case .form: .url
            case .json, .jsonLines: .json
            case .graphQL: .graphql
            }
        }
    }

    private let url: Template
    private var body: (template: Template, format: BodyFormat)?
    private var headers: [(name: String, value: String)] = []

    private(set) var placeholders: Set<Template.Placeholder>

    package init(url: String, body: String?, headers: [String], environment: [String: String]) throws(InputError) {
        self.url = try Template(url.trimmed, environment: environment)
        placeholders = self.url.placeholders
        for header in headers { try add(header: header, environment: environment) }
        if let body { try add(body: Template(body, environment: environment)) }
        guard placeholders.contains(.query) || placeholders.contains(.keys) else {
            throw InputError(
                "the backend's URL or body needs {query} where the text goes, or {keys}",
                settings: ["backend", "backendBody"])
        }
        try checkAddress()
    }

    package func request(for search: SearchRequest, limit: Int) throws(InputError) -> HTTPRequest {
        if !search.tokens.isEmpty, !placeholders.contains(.tokens) {
            throw InputError("the search has tokens, so the backend's URL or body needs {tokens}")
        }
        if search.scope != nil, !placeholders.contains(.scope) {
            throw InputError("the search has a scope, so the backend's URL or body needs {scope}")
        }
        func assignments(_ tokens: [SearchToken]) -> String {
            tokens.map { "\($0.facet)=\($0.value)" }.joined(separator: ",")
        }
        func value(of placeholder: Template.Placeholder) -> String {
            switch placeholder {
            case .query: search.text
            case .keys: SearchKeys.forText(search.text).joined(separator: " ")
            case .limit: String(limit)
            case .tokens: assignments(search.tokens)
            case .scope: assignments(search.scope.map { [$0] } ?? [])
            }
        }
        let body = body.map { template, format in
            let text = template.filled(for: format.escaping, secret: format.escaping.apply, value: value)
            // Elasticsearch refuses a last line that does not end.
            return format == .jsonLines && text.utf8.last != 0x0A ? text + "\n" : text
        }
        return HTTPRequest(url: address(value), headers: headers, body: body)
    }

    /// What the template itself holds, such as a space or kana, is escaped only where a URL could not carry it.
    private func address(_ value: (Template.Placeholder) -> String) -> String {
        let text = url.filled(
            for: .url, literal: \.escapingStrayPercentSigns, secret: \.escapingStrayPercentSigns, value: value)
        let origin = Self.origin(of: text)
        return String(origin)
            + String(text.unicodeScalars[origin.endIndex...]).percentEncoded {
                $0.isASCIILetter || $0.isASCIIDigit || "-._~:/?#@!$&'()*+,;=%".unicodeScalars.contains($0)
            }
    }

    /// Up to the path.
    private static func origin(of address: String) -> Substring.UnicodeScalarView {
        var slashes = 0
        return address.unicodeScalars.prefix { scalar in
            if scalar == "/" { slashes += 1 }
            return slashes < 3 && scalar != "?" && scalar != "#"
        }
    }

    private func checkAddress() throws(InputError) {
        let probes = ["1", "2"].map { text in address { _ in text } }
        let origins = probes.map { String(Self.origin(of: $0)) }
        guard let parsed = URL(string: origins[0]), ["http", "https"].contains(parsed.scheme?.lowercased()),
            parsed.host?.isEmpty == false
        else {
            throw InputError(
                "the backend needs an http or https URL, like 'http://127.0.0.1:7700/search?q={query}'",
                settings: ["backend"])
        }
        guard origins[0] == origins[1] else { throw InputError("{query} may not be part of the backend's host name") }
        guard probes[0].drop(while: { $0 != "#" }) == probes[1].drop(while: { $0 != "#" }) else {
            throw InputError("nothing after # in a URL is sent; write %23 for the sign itself", settings: ["backend"])
        }
    }

    private mutating func add(header: String, environment: [String: String]) throws(InputError) {
        let parts = Specification.Option(header[...], separator: ":")
        let template = try Template(parts.value ?? "", environment: environment)
        let value = template.filled(for: .url) { _ in "" }.trimmed
        guard parts.value != nil, !parts.name.isEmpty,
            (parts.name + value).utf8.allSatisfy({ (0x20..<0x7F).contains($0) })
        else {
            let name = quoted(header.prefix { $0 != ":" && $0 != " " })
            throw InputError(
                "a header is 'Name: value' in ASCII on one line, and \(name) is not", settings: ["backendHeader"])
        }
        headers.removeAll { $0.name.lowercased() == parts.name.lowercased() }
        headers.append((parts.name, value))
    }

    private mutating func add(body template: Template) throws(InputError) {
        let declared = headers.first { $0.name.lowercased() == "content-type" }?.value.lowercased()
        let format = try Self.format(of: template, declared: declared)
        if declared == nil { headers.append(("Content-Type", format.rawValue)) }
        body = (template, format)

        placeholders.formUnion(template.placeholders)
    }

    private static func format(of body: Template, declared: String?) throws(InputError) -> BodyFormat {
        if declared?.prefix(while: { $0 != ";" }).trimmed == BodyFormat.graphQL.rawValue { return .graphQL }
        let probe = body.filled(for: .json, secret: Escaping.json.apply) { $0 == .limit ? "1" : "a" }.trimmed
        guard probe.hasPrefix("{") || probe.hasPrefix("[") else { return .form }
        if (try? JSON(parsing: probe)) != nil { return declared?.contains("ndjson") == true ? .jsonLines : .json }
        guard probe.split(whereSeparator: \.isNewline).allSatisfy({ (try? JSON(parsing: String($0))) != nil }) else {
            throw InputError(
                #"the body is not valid JSON or NDJSON; put the text in quotes, as in {"q":"{query}"}"#,
                settings: ["backendBody"])
        }
        return .jsonLines
    }
}
