import Foundation
import IMEPolicy
import IMESupport

extension Arguments {
    /// Each `${NAME}`'s value, and the credentials that are written out: a header's or a cookie's value, a password in
    /// a URL, and the value of a parameter with a name such as `api_key`.
    var secrets: Secrets {
        var secrets = Secrets()
        func values(_ options: Option...) -> [String] { options.flatMap(all) }
        let headers = values(.backendHeader, .pageHeader)
        let requests = values(.backend, .backendBody, .page) + operands.filter { $0.contains("/") }
        for text in requests + headers + all(.cookie) {
            // A variable that is not set is reported by whatever needs it.
            let pieces = (try? Secrets.pieces(of: text, environment: ProcessInfo.processInfo.environment)) ?? []
            for piece in pieces where piece.isSecret { secrets.add(piece.text) }
        }
        let credential =
            #/(?i)(?:(?:key|token|secret|pass|password|auth|sig|signature)"?\s*[=:]\s*"?|:\/\/[^\/:@]*:(?=[^\/]*@))([^&"@\s,]+)/#
        let written =
            requests.flatMap { $0.matches(of: credential).map { String($0.1) } }
            + headers.compactMap {
                $0.split(separator: ":", maxSplits: 1).dropFirst().first?.split(separator: " ").last.map(String.init)
            }
            + all(.cookie).flatMap { $0.split(separator: ";") }.compactMap { Specification.Option($0).value }
        for value in written where !value.contains("{") { secrets.add(value) }
        return secrets
    }
}
