import Foundation

extension String {
    /// As text in HTML or XML, in an element or a quoted attribute.
    package var escapedForMarkup: String {
        let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;"]
        return printable.unicodeScalars.map { entities[$0] ?? String($0) }.joined()
    }

    package var escapedForMarkdown: String {
        printable.unicodeScalars.map { "\\`*_[]<>|&~#".unicodeScalars.contains($0) ? "\\" + String($0) : String($0) }
            .joined()
    }

    /// Replaces each `{{name}}` in one pass, so that a value which looks like a placeholder stays as it is.
    package func filling(_ values: [String: String]) -> String {
        let parts = components(separatedBy: "{{")
        return parts[0]
            + parts.dropFirst().map { part in
                let name = String(part.prefix { $0 != "}" })
                return values[name].map { $0 + part.dropFirst(name.count + 2) } ?? "{{" + part
            }.joined()
    }

    /// As one word for a POSIX shell.
    package var shellQuoted: String {
        let isPlain =
            !isEmpty && utf8.allSatisfy { $0 < 0x80 && (isalnum(Int32($0)) != 0 || "_-./:,=".utf8.contains($0)) }
        return isPlain ? self : "'" + unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
    }
}

extension JSON {
    /// With no `<`, so that no name can close the element.
    package var textForScriptElement: String {
        hidingSecrets.text.unicodeScalars.map { $0 == "<" ? "\\u003c" : String($0) }.joined()
    }
}
