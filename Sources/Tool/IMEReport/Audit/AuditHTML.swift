import IMEAudit
import IMESupport

extension AuditReport {
    /// One file, with no script.
    package var html: String {
        String(decoding: PackageResources.audit_html, as: UTF8.self).filling([
            "language": language.rawValue, "title": title.escapedForMarkup,
            "style": String(decoding: PackageResources.report_css, as: UTF8.self), "verdict": elements("p", verdict),
            "pages": pages.map(section).joined(),
        ])
    }

    private func section(for page: PageAudit) -> String {
        let fields = page.fields.map { field in
            elements("h3", [heading(of: field)]) + elements("p", summary(of: field))
                + page.findings(in: field).map(article).joined()
        }
        let behaviour = behaviour(of: page)
        return elements("h2", pages.count > 1 ? [page.url] : []) + fields.joined()
            + elements("h3", behaviour.isEmpty ? [] : [say(.behaviour)]) + elements("p", behaviour)
            + (nextCommand(for: page)?.preformatted ?? "")
            + "<div class=\"note\">\(elements("p", hints(for: page)))</div>\n"
    }

    private func article(for finding: Finding) -> String {
        func list(_ facts: [Fact]) -> String {
            let items = facts.map { label, text, isCode in
                elements("dt", label.isEmpty ? [] : [label])
                    + "<dd>\(isCode ? text.preformatted : text.escapedForMarkup)</dd>\n"
            }
            return "<dl>\n\(items.joined())</dl>\n"
        }
        let evidence = finding.fault.evidence
        let otherFixes = Fix.Framework.allCases.filter { $0 != finding.field.framework }.map {
            ($0.rawValue, finding.fault.kind.check.fix[$0].text, true)
        }
        func figure(_ label: String, png: String?) -> String {
            guard let png else { return "" }
            let image = "<img alt=\"\(label)\" src=\"data:image/png;base64,\(png)\">"
            return "<figure><figcaption>\(label)</figcaption>\(image)</figure>\n"
        }
        let pictures = figure(say(.expected), png: evidence.expectedPicture) + figure(say(.seen), png: evidence.picture)
        return "<article>\n" + elements("h4", [heading(of: finding)])
            + "<div class=\"pictures\">\n\(pictures)</div>\n"
            + list(facts(of: finding))
            + "<details>\(elements("summary", [say(.otherFrameworks)]))\(list(otherFixes))</details>\n</article>\n"
    }

    private func elements(_ tag: String, _ texts: [String]) -> String {
        texts.map { "<\(tag)>\($0.escapedForMarkup)</\(tag)>\n" }.joined()
    }
}
