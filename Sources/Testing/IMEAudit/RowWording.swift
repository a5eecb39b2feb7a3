import IMEPolicy
import IMESupport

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

    func asRows(answering text: String) -> Phrase {
        Phrase("{{rows}}, the answer to {{text}}", "{{text}}の結果: {{rows}}").filling([
            "rows": asRows, "text": text.inQuotes,
        ])
    }

    func asRows(ofPasted text: String) -> Phrase {
        Phrase("{{rows}}, as when {{text}} is pasted", "{{text}}を貼り付けたときと同じ結果: {{rows}}").filling([
            "rows": asRows, "text": text.inQuotes,
        ])
    }
}
