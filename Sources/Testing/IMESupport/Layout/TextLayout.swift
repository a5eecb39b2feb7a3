extension String {
    package func padded(to width: Int, alignsRight: Bool = false) -> String {
        let padding = String(repeating: " ", count: max(0, width - displayWidth))
        return alignsRight ? padding + self : self + padding
    }

    /// Broken into lines that fit the page, each after the first starting with `indent` spaces.
    package func wrapped(indent: Int = 0) -> String {
        var lines = [""]
        for word in split(separator: " ") {
            // A word is cut only if it is Japanese, which has no spaces to break at.
            for (index, piece) in Self.pieces(of: word).enumerated() {
                let line = lines[lines.count - 1]
                let gap = index == 0 && !line.isEmpty ? " " : ""
                if line.isEmpty || indent + line.displayWidth + gap.count + piece.displayWidth <= Table.pageWidth {
                    lines[lines.count - 1] += gap + piece
                } else {
                    lines.append(piece)
                }
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }

    /// A line may break between wide characters, but not before a closing mark or after an opening one.
    private static func pieces(of word: Substring) -> [String] {
        var pieces = [String]()
        var previous = Character?.none
        for character in word {
            let mayBreak = previous.map { last in
                [last, character].allSatisfy { String($0).displayWidth == 2 } && !"（「".contains(last)
                    && !"、。）」：ーっゃゅょッャュョァィゥェォ".contains(character)
            }
            if mayBreak == false {
                pieces[pieces.count - 1].append(character)
            } else {
                pieces.append(String(character))
            }
            previous = character
        }
        return pieces
    }

    package var withoutTrailingSpaces: String { String(dropLast(reversed().prefix { $0 == " " }.count)) }
}
