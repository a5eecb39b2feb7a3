import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport

/// What `audit` found, in sentences that each format lays out in its own way.
package struct AuditReport {
    /// What was typed into, and how.
    package struct Subject {
        /// A selector, and whether the audit chose it.
        package typealias Part = (selector: String, wasFound: Bool)

        let url: String
        let field: Part
        let rows: Part?
        let wallClockReason: String?
        let hasOwnWords: Bool

        package init(url: String, field: Part, rows: Part?, wallClockReason: String? = nil, hasOwnWords: Bool) {
            self.url = url
            self.field = field
            self.rows = rows
            self.wallClockReason = wallClockReason
            self.hasOwnWords = hasOwnWords
        }
    }

    let subject: Subject
    let diagnosis: Diagnosis
    let outlook: Outlook?
    let language: Language

    /// `outlook` needs a catalog.
    package init(subject: Subject, diagnosis: Diagnosis, outlook: Outlook?, language: Language) {
        self.subject = subject
        self.diagnosis = diagnosis
        self.outlook = outlook
        self.language = language
    }

    package var hasFaults: Bool { !diagnosis.faults.isEmpty }

    func say(_ line: AuditWording, _ values: [String: String] = [:]) -> String { line(values).text(in: language) }

    var title: String { say(.title, ["url": subject.url]) }

    var setting: [String] {
        func line(_ line: AuditWording, _ part: Subject.Part, option: String) -> String {
            say(line, ["selector": part.selector, "how": say(part.wasFound ? .found : .given, ["option": option])])
        }
        return [
            line(.field, subject.field, option: "--input"),
            subject.rows.map { line(.rows, $0, option: "--rows") } ?? say(.noRows),
            subject.hasOwnWords ? nil : say(.builtInWords),
            subject.wallClockReason.map { say(.wallClock, ["reason": $0]) },
        ].compactMap { $0 }
    }

    var verdict: String {
        switch diagnosis.faults.count {
        case 0: say(diagnosis.untried.isEmpty ? .noFaults : .noFaultsSoFar, ["count": String(diagnosis.untried.count)])
        case 1: say(.oneFault)
        case let count: say(.faults, ["count": String(count)])
        }
    }

    func heading(of fault: Fault) -> String { "\(fault.kind.rawValue): \(fault.kind.title(in: language))" }

    func facts(of fault: Fault) -> [(label: String, text: String)] {
        let summary = fault.summary(in: language)
        let source = fault.source.map { ["\($0.file):\($0.line):\($0.column)", $0.code].compactMap { $0 } } ?? []
        return [
            (say(.keys), "\(fault.keys)  (\(summary.how))"), (say(.expected), summary.expected),
            (say(.seen), summary.seen), (say(.shows), places(of: fault)),
        ] + zip([say(.source), ""], source).map { ($0, $1) } + [(say(.fix), say(fault.kind.fix.advice))]
    }

    private func places(of fault: Fault) -> String {
        guard !fault.orders.isEmpty else { return say(.everyBrowser) }
        let names = fault.orders.map { order in
            switch order {
            case .linux: say(.linux)
            case .macos: say(.macos)
            case .safari: say(.safari)
            }
        }
        let places = names.joined(separator: language == .english ? ", " : "、")
        return fault.orders.allSatisfy(\.isMeasured) ? places : say(.reported, ["places": places])
    }

    var passed: [Fault.Kind] { diagnosis.kinds.filter { !diagnosis.has($0) && diagnosis.untried[$0] == nil } }

    var otherChecks: [String] {
        func list(_ kinds: [Fault.Kind]) -> String { kinds.map(\.rawValue).joined(separator: ", ") }
        let untried = Obstacle.allCases.compactMap { obstacle -> String? in
            let kinds = diagnosis.kinds.filter { diagnosis.untried[$0] == obstacle }
            return kinds.isEmpty ? nil : say(.untried, ["kinds": list(kinds), "reason": obstacle.text(in: language)])
        }
        let lacksWords = diagnosis.untried.values.contains { $0 == .noRows || $0 == .noSearch }
        return (passed.isEmpty ? [] : [say(.passed, ["kinds": list(passed)])]) + untried
            + (lacksWords ? [say(.moreWords)] : [])
    }

    /// False for a box that is no search, or that its faults keep from searching.
    private var searches: Bool {
        let isStopped = diagnosis.has(.breaksComposition) || (diagnosis.has(.lostCommit) && diagnosis.fit == nil)
        return !isStopped && (diagnosis.asks || subject.rows != nil)
    }

    /// What to run next. It ends `behaviour`, and must not be wrapped.
    var nextCommand: String? { searches ? outlook?.sweepCommand : nil }

    var behaviour: [String] {
        guard searches else { return [] }
        let policy = diagnosis.fit.map { fit in
            say(
                fit.isExact ? .behavesLike : .nearly,
                ["policy": fit.policy.description, "matched": String(fit.matched), "typed": String(fit.typed)])
        }
        let narrowing = outlook?.likeness.narrowingPolicy.map { say(.narrowsLike, ["policy": $0.description]) }
        return [narrowing ?? policy ?? say(diagnosis.asks ? .noPolicy : .noRequests)]
            + (outlook?.sentences.map { $0.text(in: language) } ?? [say(.needsCatalog)])
    }
}
