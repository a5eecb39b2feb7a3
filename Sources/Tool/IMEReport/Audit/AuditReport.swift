import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESimulation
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
    let gains: ProjectedGains?
    /// How `sweep` is given the same catalog and corpus.
    let sweepCommand: String
    let language: Language

    /// `gains` needs a catalog.
    package init(
        subject: Subject, diagnosis: Diagnosis, gains: ProjectedGains?, sweepCommand: String, language: Language
    ) {
        self.subject = subject
        self.diagnosis = diagnosis
        self.gains = gains
        self.sweepCommand = sweepCommand
        self.language = language
    }

    package var hasFaults: Bool { !diagnosis.faults.isEmpty }

    func say(_ line: AuditWording, _ values: [String: any Wordable] = [:]) -> String { line(values).text(in: language) }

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

    func heading(of fault: Fault) -> String { "\(fault.kind.rawValue): \(fault.kind.check.title.text(in: language))" }

    func facts(of fault: Fault) -> [(label: String, text: String)] {
        let source =
            fault.evidence.source.map { ["\($0.file):\($0.line):\($0.column)", $0.code].compactMap { $0 } } ?? []
        return [
            (say(.keys), "\(fault.probe.keys)  (\(fault.how.text(in: language)))"),
            (say(.expected), fault.expected.text(in: language)),
            (say(.seen), fault.seen.text(in: language)), (say(.shows), places(of: fault)),
        ] + zip([say(.source), ""], source).map { ($0, $1) } + [
            (say(.fix), fault.kind.check.fix.forPage.text(in: language))
        ]
    }

    private func places(of fault: Fault) -> String {
        guard !fault.orders.isEmpty else { return say(.everyBrowser) }
        let places = fault.orders.map(\.phrase).listed
        return fault.orders.allSatisfy(\.isMeasured) ? places.text(in: language) : say(.reported, ["places": places])
    }

    var otherChecks: [String] {
        let passed = diagnosis.passed.isEmpty ? [] : [say(.passed, ["kinds": diagnosis.passed.map(\.rawValue).listed])]
        let untried = diagnosis.untriedByObstacle.map {
            say(.untried, ["kinds": $1.map(\.rawValue).listed, "reason": $0()])
        }
        let lacksWords = diagnosis.untried.values.contains { $0 == .noRows || $0 == .noSearch }
        return passed + untried + (lacksWords ? [say(.moreWords)] : [])
    }

    /// False for a box that is no search, or that its faults keep from searching.
    private var searches: Bool {
        let isStopped = diagnosis.has(.breaksComposition) || (diagnosis.has(.lostCommit) && diagnosis.fit == nil)
        return !isStopped && (diagnosis.asks || subject.rows != nil)
    }

    /// What to run next. It ends `behaviour`, and must not be wrapped.
    var nextCommand: String? {
        guard searches, let gains else { return nil }
        return sweepCommand + (gains.matcher.map { " --matcher \($0.rawValue)" } ?? "")
            + (gains.policy.map { " --today \($0)" } ?? "")
    }

    /// A policy that would send what the page sent.
    var behavesLike: Policy? { diagnosis.behavesLike ?? (diagnosis.asks ? gains?.policy : nil) }

    var behaviour: [String] {
        guard searches else { return [] }
        let fitted = diagnosis.fit.map { fit in
            say(
                fit.isExact ? .behavesLike : .nearly,
                ["policy": fit.policy.description, "matched": String(fit.matched), "typed": String(fit.typed)])
        }
        let narrowing =
            diagnosis.behavesLike == nil ? behavesLike.map { say(.narrowsLike, ["policy": $0.description]) } : nil
        return [narrowing ?? fitted ?? say(diagnosis.asks ? .noPolicy : .noRequests)]
            + (gains?.sentences.map { $0.text(in: language) } ?? [say(.needsCatalog)])
    }
}

extension ProjectedGains {
    /// With neither requests nor a known policy, what the matcher alone would gain cannot be told.
    private var isSplit: Bool { asks || (policy != nil && matcher != nil) }

    var sentences: [Phrase] {
        let times = page.summary[.target]
        let count = page.summary.traceCount
        let measured = (times.p50 == nil ? AuditWording.neverReached : .measured)([
            "count": String(count), "reached": String(count - times.missing), "time": times.p50?.grouped() ?? "",
        ])
        let matching = matcher.map { AuditWording.matchesLike(["matcher": $0.rawValue]) } ?? AuditWording.noMatcher()
        let basis = AuditWording.replayed(["count": String(study.simulation.corpus.count)])
        // The headline counts requests, which a local search does not make.
        let lead = Report(study).verdict.lead.prefix(isSplit ? 2 : 1).suffix(asks ? 2 : 1)
        return [matching, measured] + (times.p50 == nil ? [] : [([basis] + lead).paragraph]) + [AuditWording.next()]
    }

    var json: JSON {
        [
            "matches_like": JSON(matcher?.rawValue), "page": page.json(perTrace: false),
            "gains": isSplit ? Report(study).json["gains"] ?? .null : .null,
        ]
    }
}
