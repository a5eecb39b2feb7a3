import IMEAudit
import IMESupport

extension AuditReport {
    /// A test case for each kind of fault.
    package var junit: String {
        let cases = diagnosis.kinds.map { kind in
            let outcome: JUnitCase.Outcome =
                if let fault = diagnosis.faults.first(where: { $0.kind == kind }) {
                    .failed(kind.check.title.text(in: language), details: lines(of: fault))
                } else if let obstacle = diagnosis.untried[kind] {
                    .skipped(obstacle.text(in: language))
                } else {
                    .passed
                }
            return JUnitCase(className: "imesim.audit", name: kind.rawValue, outcome: outcome)
        }
        return cases.document(suite: title)
    }
}
