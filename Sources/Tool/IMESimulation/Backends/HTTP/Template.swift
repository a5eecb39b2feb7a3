import IMEPolicy
import IMESupport

/// Text with placeholders such as `{query}` and `{query:url}`, and secrets such as `${KEY}`.
///
/// It is read once, so a query or a secret that looks like a placeholder stays text.
struct Template: Sendable {
    enum Placeholder: String, CaseIterable, Sendable {
        case query, keys, limit, tokens, scope
    }

    private enum Piece: Sendable {
        case literal(String)
        case secret(String)
        /// The escapings apply from left to right.
        case placeholder(Placeholder, [Escaping])
    }

    private var pieces: [Piece] = []

    init(_ text: String, environment: [String: String]) throws(InputError) {
        for (text, isSecret) in try Secrets.pieces(of: text, environment: environment) {
            if isSecret { pieces.append(.secret(text)) } else { try add(text) }
        }
    }

    private mutating func add(_ text: String) throws(InputError) {
        var rest = text.unicodeScalars[...]
        var literal = ""
        while let first = rest.first {
            guard let (piece, length) = try Self.placeholder(starting: rest) else {
                literal.unicodeScalars.append(first)
                rest.removeFirst()
                continue
            }
            pieces += [.literal(literal), piece]
            rest = rest.dropFirst(length)
            literal = ""
        }
        pieces.append(.literal(literal))
    }

    var placeholders: Set<Placeholder> {
        Set(pieces.compactMap { if case .placeholder(let placeholder, _) = $0 { placeholder } else { nil } })
    }

    /// Each value is escaped as its placeholder says, and then for `place`, unless that was the last thing it said.
    func filled(
        for place: Escaping, literal: (String) -> String = { $0 }, secret: (String) -> String = { $0 },
        value: (Placeholder) -> String
    ) -> String {
        pieces.map { piece in
            switch piece {
            case .literal(let text): literal(text)
            case .secret(let text): secret(text)
            case .placeholder(let placeholder, let escapings):
                (escapings + (escapings.last == place ? [] : [place])).reduce(value(placeholder)) { $1.apply(to: $0) }
            }
        }.joined()
    }

    private static func placeholder(starting text: String.UnicodeScalarView.SubSequence) throws(InputError) -> (
        Piece, length: Int
    )? {
        guard text.first == "{" else { return nil }
        let inside = text.dropFirst().prefix { $0 != "}" && $0 != "{" }
        guard text.dropFirst(inside.count + 1).first == "}" else { return nil }
        let words = String(inside).split(separator: ":", omittingEmptySubsequences: false).map(String.init)
        // GraphQL's own {limit:10} and {scope:ALL} are no placeholders, but {query:ulr} was meant to be one.
        guard let placeholder = Placeholder(rawValue: words[0]),
            words.dropFirst().allSatisfy({ word in
                !word.isEmpty && word.unicodeScalars.allSatisfy { ("a"..."z").contains($0) }
                    && (placeholder == .query || nearestName(to: word, among: Escaping.names) != nil)
            })
        else { return nil }
        let escapings = try words.dropFirst().map { word throws(InputError) in
            try Escaping.named(word, kind: "escaping")
        }
        return (.placeholder(placeholder, escapings), inside.count + 2)
    }
}
