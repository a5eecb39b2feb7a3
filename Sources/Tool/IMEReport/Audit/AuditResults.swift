import IMEAudit
import IMEPolicy
import IMESimulation

/// What the audit of one page found.
package struct PageAudit: Sendable {
    /// As it was loaded, apart from any user and password.
    package let url: String
    /// What a baseline calls it.
    package let name: String
    /// The likeliest search field comes first. Empty if the page could not be audited.
    package var fields: [FieldAudit] = []
    package var failure: String?
    /// Whether `fields` are all that the page has, and not only those that were named.
    package var hasEveryField = true
    package var hasOwnWords = false
    package var languages = [InputLanguage.japanese]
    /// How `sweep` is given the same catalog and corpus.
    package var sweepCommand = ""

    package init(url: String, name: String) {
        self.url = url
        self.name = name
    }
}

/// What the audit of one field found.
package struct FieldAudit: Sendable {
    package let selector: String
    package let framework: Fix.Framework
    package let diagnosis: Diagnosis
    package var rows: String?
    package var wallClockReason: String?
    /// The faults that went away when the field was audited again with the guard. Empty if the guard brought new ones.
    package var clearedByGuard: Set<FaultKind> = []
    /// Only the first field has these, and only if a catalog was given.
    package var gains: ProjectedGains?
    package var failure: String?

    package init(selector: String, framework: Fix.Framework, diagnosis: Diagnosis) {
        self.selector = selector
        self.framework = framework
        self.diagnosis = diagnosis
    }

    /// A policy that would send what the field sent.
    var behavesLike: Policy? { diagnosis.behavesLike ?? gains?.narrowingPolicy }
}

/// A fault, and where it is.
package struct Finding: Sendable {
    package let page: PageAudit
    package let field: FieldAudit
    package let fault: Fault

    package var entry: KnownFaults.Entry { KnownFaults.Entry(fault, page: page.name, input: field.selector) }
    var isClearedByGuard: Bool { field.clearedByGuard.contains(fault.kind) }
}

extension [PageAudit] {
    package var findings: [Finding] { flatMap { page in page.fields.flatMap { page.findings(in: $0) } } }

    /// Whether this audit shows that a known fault is no more: its check passed, or its field has gone.
    func showsMended(_ known: KnownFaults.Entry) -> Bool {
        let pages = filter { $0.name == known.page && known.languages.allSatisfy($0.languages.contains) }
        let fields = pages.flatMap(\.fields).filter { $0.selector == known.input }
        guard fields.isEmpty else { return fields.allSatisfy { $0.diagnosis.passed.contains(known.kind) } }
        return !pages.isEmpty && pages.allSatisfy { $0.failure == nil && $0.hasEveryField }
    }

    /// What was found, and those of the `old` faults that this audit says nothing of.
    package func knownFaults(after old: KnownFaults?) -> KnownFaults {
        let found = findings.map(\.entry)
        let kept = (old?.entries ?? []).filter { known in
            !showsMended(known)
                && !found.contains { ($0.page, $0.input, $0.kind) == (known.page, known.input, known.kind) }
        }
        return KnownFaults(found + kept)
    }
}

extension PageAudit {
    func findings(in field: FieldAudit) -> [Finding] {
        field.diagnosis.faults.map { Finding(page: self, field: field, fault: $0) }
    }
}
