import IMEMatching
import IMEPolicy
import IMESupport

/// How a text is written so that it stays text where it lands.
enum Escaping: String, CaseIterable, Sendable {
    /// Percent-encoded.
    case url
    /// The content of a JSON string.
    case json
    /// The content of a GraphQL string. It reads like JSON's, but is one layer more inside a JSON body.
    case graphql
    /// One term of Lucene's query syntax, as Solr's `q` reads it.
    case lucene
    /// The same for Elasticsearch's `query_string`, in which `<` and `>` cannot be escaped and must be left out.
    case elasticsearch

    func apply(to text: String) -> String {
        switch self {
        // Everything but letters and digits, so that the text is safe in a path as well as in a query string.
        case .url: text.percentEncoded { $0.isASCIILetter || $0.isASCIIDigit }
        case .json, .graphql: String(JSON.string(text).text.unicodeScalars.dropFirst().dropLast())
        case .elasticsearch:
            Self.lucene.apply(to: String(scalars: text.unicodeScalars.filter { $0 != "<" && $0 != ">" }))
        case .lucene:
            // Alone, these words are operators.
            (["AND", "OR", "NOT"].contains(text) ? "\\" : "")
                + text.unicodeScalars.map { scalar in
                    let isSyntax = #"+-=&|<>!(){}[]^"~*?:\/"#.unicodeScalars.contains(scalar)
                    return (isSyntax || scalar.properties.isWhitespace ? "\\" : "") + String(scalar)
                }.joined()
        }
    }
}

extension String {
    func percentEncoded(keeping isKept: (Unicode.Scalar) -> Bool) -> String {
        utf8.map { byte in
            byte < 0x80 && isKept(Unicode.Scalar(byte))
                ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }

    /// With `%25` for each percent sign that starts no escape.
    var escapingStrayPercentSigns: String {
        let scalars = Array(unicodeScalars)
        return scalars.indices.map { index in
            let digits = scalars[(index + 1)...].prefix(2).count { $0.isASCII && $0.properties.isHexDigit }
            return scalars[index] == "%" && digits < 2 ? "%25" : String(scalars[index])
        }.joined()
    }
}
