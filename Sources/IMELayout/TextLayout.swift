extension String {
    package func padded(to width: Int, alignsRight: Bool = false) -> String {
        let padding = String(repeating: " ", count: max(0, width - displayWidth))
        return alignsRight ? padding + self : self + padding
    }

    /// Broken at spaces into lines that fit the page, each after the first starting with `indent` spaces.
    package func wrapped(indent: Int = 0) -> String {
        var lines = [""]
        for word in split(separator: " ").map(String.init) {
            let line = lines[lines.count - 1]
            if line.isEmpty || indent + line.displayWidth + 1 + word.displayWidth <= Table.pageWidth {
                lines[lines.count - 1] += (line.isEmpty ? "" : " ") + word
            } else {
                lines.append(word)
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }

    package var withoutTrailingSpaces: String { String(dropLast(reversed().prefix { $0 == " " }.count)) }

    package var escapedForMarkdown: String {
        printable.unicodeScalars.map { "\\`*_[]<>|&~#".unicodeScalars.contains($0) ? "\\" + String($0) : String($0) }
            .joined()
    }
}
