import IMESupport

extension AuditReport {
    package func text(style: Style) -> String {
        func wrapped(_ lines: [String], indent: String = "") -> [String] {
            lines.map { indent + $0.printable.wrapped(indent: indent.count + 2) }
        }
        var blocks = [
            [style.bold(title.printable)], wrapped(verdict).enumerated().map { $0 == 0 ? style.bold($1) : $1 },
        ]
        for page in pages {
            if pages.count > 1 { blocks.append([style.bold("== " + page.url.printable)]) }
            for field in page.fields {
                blocks.append([style.bold(heading(of: field).printable)] + wrapped(summary(of: field), indent: "  "))
                for finding in page.findings(in: field) {
                    let details = isKnown(finding) ? [] : lines(of: finding).map { "    " + $0 }
                    blocks.append(["  " + style.bold(heading(of: finding))] + details)
                }
            }
            blocks.append(wrapped(behaviour(of: page)) + (nextCommand(for: page).map { ["  " + $0.printable] } ?? []))
            blocks.append(wrapped(hints(for: page)).map(style.dim))
        }
        return blocks.filter { !$0.isEmpty }.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
    }

    /// The facts and the fix, beside their labels.
    func lines(of finding: Finding) -> [String] {
        facts(of: finding).flatMap { label, text, isCode in
            let lines = isCode ? text.split(separator: "\n").map { String($0).printable } : [text.printable]
            return lines.enumerated().map { ($0 == 0 ? label : "").padded(to: 12) + $1 }
        }
    }
}
