import Foundation
import IMEMatching
import IMEPolicy

/// Values that nothing printed may show.
///
/// Everything is measured with the real values. They are hidden only on the way out, where text is made `printable`
/// and where JSON is `hidingSecrets`.
package struct Secrets: Sendable {
    /// Each value as it is, and as a URL would write it. The longest come first.
    private var forms: [String] = []

    /// The secrets that this process's command line has named.
    package static let current = Locked(Secrets())

    package init() {}

    fileprivate var isEmpty: Bool { forms.isEmpty }

    /// Splits a text at each `${NAME}`, which is given its value from the environment.
    package static func pieces(
        of text: String, environment: [String: String]
    ) throws(InputError) -> [(text: String, isSecret: Bool)] {
        let parts = text.components(separatedBy: "${")
        var pieces = [(text: parts[0], isSecret: false)]
        for part in parts.dropFirst() {
            let name = part.prefix { $0 != "}" && $0 != "{" }
            guard part.dropFirst(name.count).first == "}" else {
                pieces.append(("${" + part, false))
                continue
            }
            guard let value = environment[String(name)] else {
                throw InputError("the environment variable \(quoted(name)) is not set")
            }
            pieces += [(value.trimmed, true), (String(part.dropFirst(name.count + 1)), false)]
        }
        return pieces
    }

    package static func filling(_ text: String, from environment: [String: String]) throws(InputError) -> String {
        try pieces(of: text, environment: environment).map(\.text).joined()
    }

    package mutating func add(_ value: String) {
        let component = CharacterSet(charactersIn: "a"..."z").union(.init(charactersIn: "A"..."Z"))
            .union(.init(charactersIn: "0123456789-_.!~*'()"))
        let decoded = value.removingPercentEncoding ?? value
        // Text from a page or a backend is composed before it is printed.
        for plain in [value, decoded, decoded.nfc] where !plain.isEmpty {
            let encoded = [.urlQueryAllowed, component].compactMap(plain.addingPercentEncoding)
            forms += [plain, plain.replacingOccurrences(of: " ", with: "+")] + encoded
        }
        forms = forms.withoutRepeats.sorted { $0.count > $1.count }
    }

    /// The forms that no ordinary word or figure could be, which are hidden wherever they stand.
    package var distinctiveForms: [String] { forms.filter { !Self.isCommonplace($0) } }

    package func hide(in text: String) -> String {
        forms.reduce(text) { text, form in
            let pattern = NSRegularExpression.escapedPattern(for: form)
            if Self.isCommonplace(form) {
                guard text.contains(form) else { return text }
                let asValue = #"(?<=[=/@]|localhost:|\.\w{1,9}:|Bearer )\#(pattern)(?![\p{L}\p{N}])"#
                return text.replacingOccurrences(of: asValue, with: "…", options: .regularExpression)
            }
            // A message may have cut the text short in the middle of the value.
            let cuts = text.contains("…") ? (6..<max(6, form.count)).reversed().map { form.prefix($0) + "…" } : []
            return ([form] + cuts.map(String.init)).reduce(text) { $0.eliding($1) }
        }
    }

    /// 京, 80 and `live` turn up in names, figures and policies, so they are hidden only as the value of something.
    private static func isCommonplace(_ form: String) -> Bool {
        form.count < 3
            || (form.count < 6 && (form.allSatisfy(\.isNumber) || form.allSatisfy { $0.isLetter && !$0.isUppercase }))
    }
}

extension String {
    /// The search is literal, since Foundation's other one can crash on a value that ends in a control character.
    package func eliding(_ value: String) -> String { replacingOccurrences(of: value, with: "…", options: .literal) }
}

extension JSON {
    package var hidingSecrets: JSON {
        let secrets = Secrets.current.with { $0 }
        return secrets.isEmpty ? self : hiding(secrets)
    }

    private func hiding(_ secrets: Secrets) -> JSON {
        switch self {
        case .string(let text): .string(secrets.hide(in: text))
        case .array(let values): .array(values.map { $0.hiding(secrets) })
        case .object(let members): .object(members.map { ($0, $1.hiding(secrets)) })
        case .null, .bool, .number: self
        }
    }
}
