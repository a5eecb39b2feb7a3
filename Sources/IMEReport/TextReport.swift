import IMELayout

extension Report {
    package func text(style: Style) -> String {
        func paragraph(_ sentences: [String]) -> String { sentences.map { $0.printable.wrapped() + "\n" }.joined() }
        var blocks = [
            paragraph(setting), table.text(style: style), style.dim(Self.legend.wrapped()) + "\n", paragraph(verdict),
        ]
        if !realTime.isEmpty {
            blocks.append("Through the driver on the wall clock:\n" + realTimeTable.text(style: style))
        }
        blocks += snippets.map {
            style.bold($0.title) + "\n\n" + $0.code.split(separator: "\n").map { "    \($0)\n" }.joined()
        }
        return blocks.joined(separator: "\n")
    }

    package var markdown: String {
        func paragraph(_ sentences: [String]) -> String { sentences.map { $0.escapedForMarkdown + "\n" }.joined() }
        var blocks = [paragraph(setting), table.markdown, paragraph([Self.legend]), paragraph(verdict)]
        if !realTime.isEmpty { blocks.append(realTimeTable.markdown) }
        blocks += snippets.map { "\($0.title)\n\n```\($0.language)\n\($0.code)\n```\n" }
        return blocks.joined(separator: "\n")
    }
}
