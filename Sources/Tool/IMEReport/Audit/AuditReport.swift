import IMEAudit
import IMEPolicy
import IMESupport

/// What `audit` found, in sentences that each format lays out in its own way.
package struct AuditReport {
    let pages: [PageAudit]
    let language: Language
    private let known: KnownFaults?

    package init(_ pages: [PageAudit], known: KnownFaults?, language: Language) {
        self.pages = pages
        self.known = known
        self.language = language
    }

    package var hasNewFaults: Bool { pages.findings.contains { !isKnown($0) } }

    func isKnown(_ finding: Finding) -> Bool { known?.lists(finding.entry) == true }

    var mended: [KnownFaults.Entry] { known?.entries.filter(pages.showsMended) ?? [] }

    func say(_ line: AuditWording, _ values: [String: any Wordable] = [:]) -> String { line(values).text(in: language) }

    var title: String { pages.count == 1 ? title(of: pages[0]) : say(.titleOfMany, ["count": String(pages.count)]) }

    func title(of page: PageAudit) -> String { say(.title, ["url": page.url]) }

    /// The first line stands alone as a headline.
    var verdict: [String] {
        let fields = pages.flatMap(\.fields)
        let findings = pages.findings
        let newCount = findings.count { !isKnown($0) }
        let untried = fields.map(\.diagnosis.untried.count).reduce(0, +)
        let failures = pages.count { $0.failure != nil } + fields.count { $0.failure != nil }
        let values: [String: any Wordable] = [
            "faults": newCount.counted(known == nil ? "fault" : "new fault", "件"),
            "fields": fields.count.counted("field", "個"),
            "untried": untried.counted("check", "項目"), "known": (findings.count - newCount).counted("known fault", "件"),
            "failures": String(failures),
        ]
        let ranNothing = fields.allSatisfy { $0.diagnosis.passed.isEmpty && $0.diagnosis.faults.isEmpty }
        let headline: AuditWording =
            newCount > 0
            ? .faults
            : ranNothing
                ? .nothingTried : !findings.isEmpty ? .noNewFaults : untried + failures > 0 ? .noFaultsSoFar : .noFaults
        let caveats: [(AuditWording, Bool)] = [
            (.known, findings.count > newCount), (.someUntried, untried > 0), (.failures, failures > 0),
        ]
        let mendedLines = mended.map { say(.mended, ["kind": $0.kind.rawValue, "input": $0.input, "page": $0.page]) }
        return [([headline(values)] + caveats.filter(\.1).map { $0.0(values) }).paragraph.text(in: language)]
            + mendedLines
            + (mendedLines.isEmpty ? [] : [say(.update)])
    }

    func heading(of field: FieldAudit) -> String {
        say(field.rows == nil ? .fieldAlone : .fieldAndRows, ["selector": field.selector, "rows": field.rows ?? ""])
    }

    /// What else was tried in a field, and how it searches.
    func summary(of field: FieldAudit) -> [String] {
        let diagnosis = field.diagnosis
        let passed = diagnosis.passed.isEmpty ? [] : [say(.passed, ["kinds": diagnosis.passed.map(\.rawValue).listed])]
        let untried = diagnosis.untriedByObstacle.map {
            say(.untried, ["kinds": $1.map(\.rawValue).listed, "reason": $0()])
        }
        let notes = [field.failure, field.wallClockReason.map { say(.wallClock, ["reason": $0]) }].compactMap { $0 }
        return passed + untried + notes
    }

    /// What to try next on a page.
    func hints(for page: PageAudit) -> [String] {
        guard page.failure == nil else { return [say(.pageFailed, ["cause": page.failure ?? ""])] }
        let lacksWords = page.fields.first?.diagnosis.untried.values.contains(where: \.lacksWords) == true
        let otherLanguages = InputLanguage.allCases.filter { !page.languages.contains($0) }
        return (lacksWords ? [say(page.hasOwnWords ? .nameRows : .moreWords)] : [])
            + (otherLanguages.isEmpty
                ? []
                : [
                    say(
                        .otherLanguages,
                        ["options": otherLanguages.map { "--input-language \($0.rawValue)" }.joined(separator: " ")])
                ])
    }
}
