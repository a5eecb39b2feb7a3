import IMEAudit
import IMESupport

extension AuditReport {
    /// A test case for each kind of fault in each field. A known fault is skipped, and what could not be audited is an
    /// error.
    package var junit: String {
        // The one field of one page keeps a short name, which does not change when its selector does.
        let isAlone = pages.count == 1 && pages[0].fields.count == 1
        return pages.flatMap { page -> [JUnitCase] in
            if let failure = page.failure {
                return [JUnitCase(className: "imesim.audit", name: page.name, outcome: .error(failure))]
            }
            return page.fields.flatMap { field -> [JUnitCase] in
                let className = "imesim.audit" + (isAlone ? "" : " \(page.name) \(field.selector)")
                if let failure = field.failure {
                    return [JUnitCase(className: className, name: "audit", outcome: .error(failure))]
                }
                return field.diagnosis.kinds.map {
                    JUnitCase(className: className, name: $0.rawValue, outcome: outcome(of: $0, in: field, of: page))
                }
            }
        }.document(suite: title)
    }

    private func outcome(of kind: FaultKind, in field: FieldAudit, of page: PageAudit) -> JUnitCase.Outcome {
        if let finding = page.findings(in: field).first(where: { $0.fault.kind == kind }) {
            return isKnown(finding)
                ? .skipped(heading(of: finding))
                : .failed(kind.check.title.text(in: language), details: lines(of: finding))
        }
        return field.diagnosis.untried[kind].map { .skipped($0.text(in: language)) } ?? .passed
    }
}
