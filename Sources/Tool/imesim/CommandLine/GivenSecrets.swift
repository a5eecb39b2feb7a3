import Foundation
import IMEPolicy
import IMESupport

extension Arguments {
    /// Keeps what is secret in this command line out of all that is printed from now on.
    func hideSecrets(auditing pages: [String] = []) throws {
        let requests =
            given.filter { Self.mayHoldSecrets($0.option) } + operands.filter { $0.contains("/") }.map { (.page, $0) }
        var values: [String] = []
        for (option, text) in requests {
            // A variable that is not set is reported by whatever needs it.
            let pieces = (try? Secrets.pieces(of: text, environment: ProcessInfo.processInfo.environment)) ?? []
            values += pieces.filter(\.isSecret).map(\.text)
            for credential in Self.credentials(in: text, givenTo: option) {
                // In "Bearer abc123", the token may be printed without the word before it.
                let lastWord = credential.split(separator: " ").suffix(1).map(String.init)
                values += ([credential] + lastWord).filter(Self.looksSecret)
            }
        }
        // A login may also store the address of a page that is being audited, which the report must still name.
        values += try storageState().values.filter { value in
            let isAddress = value.hasPrefix("/") || value.hasPrefix("http")
            return Self.looksSecret(value) && !(isAddress && (operands + pages).contains { $0.contains(value) })
        }
        Secrets.current.with { secrets in for value in values { secrets.add(value) } }
    }

    /// Some of the options as they were given, quoted for a shell, and with no credential that was written out.
    func words(for options: [Option]) -> [String] {
        given.filter { options.contains($0.option) }.flatMap { option, value in
            let credentials = Self.mayHoldSecrets(option) ? Self.credentials(in: value, givenTo: option) : []
            let shown = credentials.reduce(value) { $0.eliding($1) }
            return [option.name] + (option.valueName == nil ? [] : [shown.shellQuoted])
        }
    }

    private static func mayHoldSecrets(_ option: Option) -> Bool {
        [Option.backend, .backendBody, .backendHeader, .page, .pageHeader, .cookie, .type].contains(option)
    }

    /// The parts of a value that stand where a credential could, apart from those that come from `${NAME}`.
    private static func credentials(in text: String, givenTo option: Option) -> [String] {
        let namedParameter = #/(?i)(?:key|token|secret|pass|auth|sig)[\w-]*"?\s*[=:]\s*"?([^&"\s,]+)/#
        let userInURL = #/:\/\/(?:[^\/@:]*:)?([^\/@]+)@/#
        let values: [Substring] =
            switch option {
            case .backendHeader, .pageHeader:
                text.split(separator: ":", maxSplits: 1).dropFirst().map { $0 }
            case .cookie:
                text.split(separator: ";").compactMap { $0.split(separator: "=", maxSplits: 1).last }
            case .type: [text[...]]
            default: text.matches(of: namedParameter).map(\.1) + text.matches(of: userInURL).map(\.1)
            }
        return values.flatMap { $0.split(separator: #/\$?\{[^}]*\}/#) }.map(\.trimmed).filter {
            !$0.isEmpty && $0 != "Bearer"
        }
    }

    /// A short word or number, such as a header's `ja` or `100`, would be hidden in figures and names too.
    private static func looksSecret(_ value: String) -> Bool {
        value.count >= 12
            || (value.count >= 6 && value.contains(where: \.isNumber) && value.contains(where: \.isLetter))
    }
}
