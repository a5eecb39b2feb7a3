import Foundation
import IMECatalog
import IMEPolicy
import IMESupport
import IMESystem

extension HTTPReply {
    /// Null for a 204. An error never quotes the reply's text, which may echo a secret.
    func json() throws(ServiceError) -> JSON {
        if status >= 400 { throw ServiceError("HTTP \(status)") }
        if status >= 300 {
            throw ServiceError("HTTP \(status), a redirect; use the address that it points to", settings: ["backend"])
        }
        if let failure { throw failure }
        if status == 204 { return .null }
        // A declared charset that does not fit the bytes is a server's default, not a fact.
        guard let text = (try? decoded(as: charset)) ?? (try? decoded(as: nil)), let json = try? JSON(file: text) else {
            throw ServiceError(body.isEmpty ? "the reply is empty" : "the reply is not JSON")
        }
        return json
    }

    /// How long a busy service wants to be left alone, in seconds; nil if it is not busy.
    func pause(after attempt: Int) -> Double? {
        let retryAfter = headers["retry-after"]
        guard status == 429 || (status == 503 && retryAfter != nil) else { return nil }
        return retryAfter.flatMap(Self.seconds) ?? 0.25 * Double(1 << attempt)
    }

    private func decoded(as encoding: String?) throws -> TextFile {
        try TextFile(name: "reply", bytes: body, encoding: encoding)
    }

    private var charset: String? {
        let parameters = (headers["content-type"] ?? "").lowercased().split(separator: ";")
        guard let value = parameters.map({ Specification.Option($0) }).first(where: { $0.name == "charset" })?.value
        else { return nil }
        let name = value.filter { $0 != "\"" }
        // Any bytes pass for Latin-1, which many servers declare by default while they send UTF-8.
        let isLatin = ["iso-8859-1", "latin1", "windows-1252"].contains(name)
        if isLatin && String(data: Data(body), encoding: .utf8) != nil { return "utf-8" }
        // As in a browser, Shift_JIS means Microsoft's larger form, with 髙 and ①.
        return ["shift_jis", "shift-jis", "sjis", "x-sjis"].contains(name) ? "cp932" : name
    }

    /// `Retry-After` is a number of seconds or a date.
    private static func seconds(_ retryAfter: String) -> Double? {
        if let seconds = Double(decimal: retryAfter) { return seconds }
        let format = DateFormatter()
        format.locale = Locale(identifier: "en_US_POSIX")
        format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
        return format.date(from: retryAfter)?.timeIntervalSinceNow
    }
}
