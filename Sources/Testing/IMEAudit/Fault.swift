import IMEPolicy
import IMESupport

/// Something that a search box gets wrong with an IME, and the proof of it.
///
/// The box's own text is in its phrases as it came, so make them printable or escape them.
package struct Fault: Sendable {
    package let kind: FaultKind
    /// The shortest keys found that show it.
    package let probe: Probe
    /// A probe that ends as `probe` should have.
    package let control: Probe?
    /// How to type the keys.
    package let how: Phrase
    package let expected: Phrase
    package let seen: Phrase
    /// Where a fault of a key shows. Empty for the other kinds.
    package var orders: [KeyOrder] = []
    package var evidence = Evidence()

    /// What only a page can show.
    package struct Evidence: Sendable {
        package var source: SourceLine?
        /// PNGs in Base64.
        package var picture: String?
        package var expectedPicture: String?

        package init() {}
    }
}

/// A place in the box's own code.
package struct SourceLine: Hashable, Sendable {
    package enum Role: String, Sendable {
        case acts, writesText, readsKey, checksComposition, searches
    }

    package var file: String
    package var line: Int
    package var column: Int
    package var code: String?

    package init(file: String, line: Int, column: Int, code: String? = nil) {
        self.file = file
        self.line = line
        self.column = column
        self.code = code
    }
}

extension String {
    var inQuotes: Phrase {
        Phrase(quoted(self), "「" + String(scalars: quoted(self).unicodeScalars.dropFirst().dropLast()) + "」")
    }
}

extension [String] {
    /// Names the first few rows.
    var asRows: Phrase {
        let names = prefix(3).map(\.inQuotes).joined(by: Phrase(", ", ""))
        guard count > 3 else { return isEmpty ? Phrase("no rows", "0 件") : names }
        return Phrase("{{names}} and {{count}} more", "{{names}}ほか {{count}} 件").filling([
            "names": names, "count": String(count - 3),
        ])
    }

    func asRows(ofPasted text: String) -> Phrase {
        Phrase("{{rows}}, as when {{text}} is pasted", "{{text}}を貼り付けたときと同じ結果: {{rows}}").filling([
            "rows": asRows, "text": text.inQuotes,
        ])
    }
}
