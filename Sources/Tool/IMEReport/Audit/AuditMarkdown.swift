import IMESupport

extension AuditReport {
    /// A summary for a pull request: the verdict, a line for each field, and each new fault folded away.
    package var markdown: String {
        let columns = [AuditWording.page, .field, .faultsColumn, .untriedColumn].map {
            Table.Column(say($0), isNumeric: false)
        }
        let rows = pages.flatMap { page -> [[String]] in
            guard page.failure == nil else { return [[page.name, "", "", hints(for: page).joined()]] }
            return page.fields.map { field in
                let faults = page.findings(in: field).map {
                    $0.fault.kind.rawValue + (isKnown($0) ? say(.isKnown) : "")
                }
                let untried = field.diagnosis.untriedByObstacle.flatMap(\.kinds).map(\.rawValue)
                return [
                    page.name, field.selector, faults.joined(separator: ", "),
                    field.failure ?? untried.joined(separator: ", "),
                ]
            }
        }
        let details = pages.findings.filter { !isKnown($0) }.map { finding in
            let summary = "\(finding.page.name) \(finding.field.selector): \(heading(of: finding))".escapedForMarkup
            // An indented block cannot be ended by anything in it, as a fenced one can.
            return
                "<details><summary>\(summary)</summary>\n\n\(lines(of: finding).map { "    \($0)\n" }.joined())\n</details>\n"
        }
        let head = ["### " + title.escapedForMarkdown] + verdict.map(\.escapedForMarkdown)
        return (head.map { $0 + "\n" } + [Table(columns: columns, rows: rows).markdown] + details).joined(
            separator: "\n")
    }
}
