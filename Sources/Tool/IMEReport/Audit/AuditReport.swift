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

    var title: String {
        pages.count == 1 ? say(.title, ["url": pages[0].url]) : say(.titleOfMany, ["count": String(pages.count)])
    }

    /// The first line stands alone as a headline.
    var verdict: [String] {
        let fields = pages.flatMap(\.fields)
        let findings = pages.findings
        let newCount = findings.count { !isKnown($0) }
        let untried = fields.map(\.diagnosis.untried.count).reduce(0, +)
        let failures = pages.count { $0.failure != nil } + fields.count { $0.failure != nil }
        let values: [String: any Wordable] = [
            "faults": newCount.counted(known == nil ? "fault" : "new fault"),
            "fields": fields.count.counted("field", "個"),
            "untried": untried.counted("check", "項目"), "known": (findings.count - newCount).counted("known fault"),
            "failures": String(failures),
        ]
        let ranNothing = fields.allSatisfy { $0.diagnosis.passed.isEmpty && $0.diagnosis.faults.isEmpty }
        let headline: AuditWording =
            if newCount > 0 {
                .faults
            } else if ranNothing {
                .nothingTried
            } else if !findings.isEmpty {
                .noNewFaults
            } else {
                untried + failures > 0 ? .noFaultsSoFar : .noFaults
            }
        var sentences = [headline]
        if findings.count > newCount { sentences.append(.known) }
        if untried > 0 { sentences.append(.someUntried) }
        if failures > 0 { sentences.append(.failures) }
        var lines = [sentences.map { $0(values) }.paragraph.text(in: language)]
        lines += mended.map { say(.mended, ["kind": $0.kind.rawValue, "input": $0.input, "page": $0.page]) }
        if !mended.isEmpty { lines.append(say(.update)) }
        return lines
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
        if let failure = page.failure { return [say(.pageFailed, ["cause": failure])] }
        var hints: [String] = []
        if page.fields.first?.diagnosis.untried.values.contains(where: \.lacksWords) == true {
            hints.append(say(page.hasOwnWords ? .nameRows : .moreWords))
        }
        let otherLanguages = InputLanguage.allCases.filter { !page.languages.contains($0) }
        if !otherLanguages.isEmpty {
            let options = otherLanguages.map { "--input-language \($0.rawValue)" }.joined(separator: " ")
            hints.append(say(.otherLanguages, ["options": options]))
        }
        return hints
    }
}
