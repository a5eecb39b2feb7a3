import Foundation
import IMECore
import IMEJSON
import IMEUnicode

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// How to ask the user's service: a URL, headers and perhaps a body, with `{query}` where the text goes and `${NAME}`
/// where a secret from the environment goes.
package struct RequestTemplate: Sendable {
    private enum Piece: Equatable, Sendable {
        case literal(String)
        case secret(String)
        case query, tokens, scope
    }

    private let url: [Piece]
    private let body: [Piece]?
    private let bodyIsJSON: Bool
    private var headers: [(name: String, value: String)] = []
    private var secrets: [String] = []

    package init(url: String, body: String?, headers: [String], environment: [String: String]) throws(InputError) {
        self.url = try Self.pieces(of: url, environment: environment)
        self.body = try body.map { body throws(InputError) in try Self.pieces(of: body, environment: environment) }
        bodyIsJSON =
            body.map { $0.trimmed.hasPrefix("[") || ($0.trimmed.hasPrefix("{") && !$0.hasPrefix("{query}")) } ?? false
        var all = self.url + (self.body ?? [])
        guard all.contains(.query) else {
            throw InputError("--backend or --backend-body needs {query} where the text goes")
        }
        for header in headers {
            let parts = Specification.Option(header[...], separator: ":")
            let pieces = try Self.pieces(of: parts.value ?? "", environment: environment)
            let value = Self.fill(pieces, with: SearchRequest(text: ""), escape: { $0 }, escapesSecrets: false).trimmed
            guard parts.value != nil, !parts.name.isEmpty,
                (parts.name + value).utf8.allSatisfy({ (0x20..<0x7F).contains($0) })
            else {
                throw InputError(
                    "a header is 'Name: value' in ASCII on one line, and \(quoted(header.prefix { $0 != ":" && $0 != " " })) is not"
                )
            }
            self.headers.append((parts.name, value))
            all += pieces
        }
        secrets = all.compactMap { if case .secret(let secret) = $0, !secret.isEmpty { secret } else { nil } }
        let probes = try ["a", "b"].map { text throws(InputError) in try request(for: SearchRequest(text: text)) }
        guard probes[0].url?.host == probes[1].url?.host else {
            throw InputError("{query} may not be part of the backend's host name")
        }
        if bodyIsJSON, (try? JSON(parsing: Array(probes[0].httpBody ?? Data())[...])) == nil {
            throw InputError(#"--backend-body is not valid JSON; put the text in quotes, as in {"q":"{query}"}"#)
        }
    }

    func request(for search: SearchRequest) throws(InputError) -> URLRequest {
        let pieces = url + (body ?? [])
        if !search.tokens.isEmpty, !pieces.contains(.tokens) {
            throw InputError("the corpus has tokens, so the backend's URL or body needs {tokens}")
        }
        if search.scope != nil, !pieces.contains(.scope) {
            throw InputError("the corpus has scopes, so the backend's URL or body needs {scope}")
        }
        guard
            let address = URL(string: Self.fill(url, with: search, escape: Self.percentEncoded, escapesSecrets: false)),
            ["http", "https"].contains(address.scheme?.lowercased()), address.host?.isEmpty == false
        else { throw InputError("--backend needs an http or https URL, like 'http://127.0.0.1:7700/search?q={query}'") }
        var request = URLRequest(url: address)
        if let body {
            request.httpMethod = "POST"
            let escape =
                bodyIsJSON
                ? { String(JSON.string($0).text.unicodeScalars.dropFirst().dropLast()) } : Self.percentEncoded
            request.httpBody = Data(Self.fill(body, with: search, escape: escape, escapesSecrets: true).utf8)
            request.setValue(
                bodyIsJSON ? "application/json" : "application/x-www-form-urlencoded",
                forHTTPHeaderField: "Content-Type")
        }
        for (name, value) in headers { request.setValue(value, forHTTPHeaderField: name) }
        return request
    }

    func redacting(_ message: String) -> String {
        secrets.reduce(message) { $0.replacingOccurrences(of: $1, with: "…") }
    }

    /// The template is read once, so a query or a secret that looks like a placeholder stays text.
    private static func pieces(of template: String, environment: [String: String]) throws(InputError) -> [Piece] {
        var (pieces, rest) = ([Piece](), template[...])
        let placeholders: [(String, Piece)] = [("{query}", .query), ("{tokens}", .tokens), ("{scope}", .scope)]
        while !rest.isEmpty {
            if rest.hasPrefix("${"), let close = rest.firstIndex(of: "}") {
                let name = String(rest[..<close].dropFirst(2))
                guard let secret = environment[name] else {
                    throw InputError("the environment variable \(quoted(name)) is not set")
                }
                pieces.append(.secret(secret))
                rest = rest[close...].dropFirst()
            } else if let (name, piece) = placeholders.first(where: { rest.hasPrefix($0.0) }) {
                pieces.append(piece)
                rest = rest.dropFirst(name.count)
            } else {
                pieces.append(.literal(String(rest.removeFirst())))
            }
        }
        return pieces
    }

    private static func fill(
        _ pieces: [Piece], with search: SearchRequest, escape: (String) -> String, escapesSecrets: Bool
    ) -> String {
        func assignments(_ tokens: [SearchToken]) -> String {
            escape(tokens.map { "\($0.facet)=\($0.value)" }.joined(separator: ","))
        }
        return pieces.map { piece in
            switch piece {
            case .literal(let text): text
            case .secret(let secret): escapesSecrets ? escape(secret) : secret
            case .query: escape(search.text)
            case .tokens: assignments(search.tokens)
            case .scope: assignments(search.scope.map { [$0] } ?? [])
            }
        }.joined()
    }

    /// Everything but letters and digits, so that the text is safe in a path as well as in a query string.
    private static func percentEncoded(_ text: String) -> String {
        text.utf8.map { byte in
            let scalar = Unicode.Scalar(byte)
            return scalar.isASCIILetter || scalar.isASCIIDigit ? String(scalar) : String(format: "%%%02X", byte)
        }.joined()
    }
}
