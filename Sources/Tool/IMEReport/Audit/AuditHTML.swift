import IMEAudit
import IMEMeasurement
import IMESupport

extension AuditReport {
    /// One file, with no script.
    package var html: String {
        func paragraphs(_ lines: [String]) -> String { lines.map { "<p>\($0.escapedForMarkup)</p>\n" }.joined() }
        func section(_ heading: AuditWording, _ lines: [String]) -> String {
            lines.isEmpty ? "" : "<h2>\(say(heading))</h2>\n" + paragraphs(lines)
        }
        return String(decoding: PackageResources.audit_html, as: UTF8.self).filling([
            "language": language.rawValue, "title": title.escapedForMarkup,
            "style": String(decoding: PackageResources.report_css, as: UTF8.self), "verdict": paragraphs([verdict]),
            "setting": paragraphs(setting), "faults": diagnosis.faults.map(article).joined(),
            "rest": section(.otherChecks, otherChecks) + section(.behaviour, behaviour)
                + (nextCommand.map { "<pre>\($0.escapedForMarkup)</pre>\n" } ?? ""),
        ])
    }

    private func article(for fault: Fault) -> String {
        let facts = facts(of: fault).map { label, text in
            let body = label.isEmpty ? "<code>\(text.escapedForMarkup)</code>" : text.escapedForMarkup
            return (label.isEmpty ? "" : "<dt>\(label)</dt>") + "<dd>\(body)</dd>\n"
        }
        let fixes = Fix.Framework.allCases.map { framework in
            let lines = fault.kind.check.fix[framework].text.split(separator: "\n").map { String($0).escapedForMarkup }
            return "<dt>\(framework.rawValue)</dt><dd><pre>\(lines.joined(separator: "\n"))</pre></dd>\n"
        }
        let pictures = [(say(.expected), fault.evidence.expectedPicture), (say(.seen), fault.evidence.picture)]
            .compactMap { label, png in
                png.map {
                    "<figure><figcaption>\(label)</figcaption>"
                        + "<img alt=\"\(label)\" src=\"data:image/png;base64,\($0)\"></figure>\n"
                }
            }
        return "<article id=\"\(fault.kind.rawValue)\">\n<h2>\(heading(of: fault).escapedForMarkup)</h2>\n"
            + "<dl>\n\((facts + fixes).joined())</dl>\n<div class=\"pictures\">\n\(pictures.joined())</div>\n</article>\n"
    }
}
