import IMESupport

extension Report {
    package func text(style: Style) -> String {
        func lines(_ phrases: [Phrase]) -> String {
            phrases.map { $0.text(in: language).printable.wrapped() + "\n" }.joined()
        }
        let verdict = verdict
        let steps = verdict.steps.enumerated().map {
            "\($0 + 1). " + $1.text(in: language).printable.wrapped(indent: 3) + "\n"
        }
        let headline = verdict.lead.prefix(1).map { style.bold($0.text(in: language).printable.wrapped()) + "\n" }
        var blocks = [
            headline.joined() + lines(Array(verdict.lead.dropFirst())), gainsTable?.text(style: style) ?? "",
            steps.joined(), lines(verdict.details),
        ]
        let tables = narrowTables
        blocks += (isBrief ? tables.suffix(1) : tables[...]).map { matcher, table in
            lines([LabelLine.withMatcher(["matcher": matcher])]) + table.text(style: style)
        }
        let more = isBrief && tables.count > 1 ? [LabelLine.moreRuns(["matcher": tables[0].matcher])] : []
        blocks.append(style.dim(lines([isBrief ? LabelLine.briefLegend() : legend, ([setting] + more).paragraph])))
        if !realTime.isEmpty { blocks.append(lines([LabelLine.wallClock()]) + realTimeTable.text(style: style)) }
        blocks += snippets.map {
            style.bold($0.title) + "\n\n" + $0.code.split(separator: "\n").map { "    \($0)\n" }.joined()
        }
        return blocks.filter { !$0.isEmpty }.joined(separator: "\n")
    }

    package var markdown: String {
        func paragraphs(_ phrases: [Phrase]) -> [String] {
            phrases.map { $0.text(in: language).escapedForMarkdown + "\n" }
        }
        let verdict = verdict
        let steps = paragraphs(verdict.steps).enumerated().map { "\($0 + 1). \($1)" }.joined()
        var blocks = paragraphs(verdict.lead) + [gainsTable?.markdown ?? "", steps] + paragraphs(verdict.details)
        blocks += [table.markdown] + paragraphs([legend, setting])
        if !realTime.isEmpty { blocks.append(realTimeTable.markdown) }
        blocks += snippets.map { "\($0.title)\n\n```\($0.language)\n\($0.code)\n```\n" }
        return blocks.filter { !$0.isEmpty }.joined(separator: "\n")
    }
}
