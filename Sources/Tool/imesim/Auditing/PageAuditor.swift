import Foundation
import IMEAudit
import IMEBrowser
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESupport
import IMEWeb

/// Audits every field of one page.
struct PageAuditor: Sendable {
    private typealias FieldResult = (audit: FieldAudit, error: (any Error)?)

    private var settings: PageSettings
    private let inputs: [String]
    private let words: AuditWords
    private var plan: Diagnosis.Plan
    private let latency: Double
    /// What is known of the page before any field is audited.
    private var blank: PageAudit

    /// A field spends some of its time waiting for the wall clock, in which others can use the processor.
    private static let fieldsAtOnce = 4

    init(_ arguments: Arguments, words: AuditWords) throws {
        self.words = words
        settings = try arguments.pageSettings(url: arguments.operands[0])
        settings.canBeSealed = true
        inputs = arguments.all(.input).withoutRepeats
        latency = try arguments.number(.auditLatency, in: 0...5000) ?? Latency.standard.median
        plan = Diagnosis.Plan(typing: words.typing)
        let only = try arguments.all(.only).map { try FaultKind.named($0, kind: "fault") }
        let skipped = try arguments.all(.skip).map { try FaultKind.named($0, kind: "fault") }
        plan.kinds = (only.isEmpty ? FaultKind.allCases : only).filter { !skipped.contains($0) }
        let languages = try arguments.all(.inputLanguage).map { try InputLanguage.named($0, kind: "input language") }
        if !languages.isEmpty { plan.languages = InputLanguage.allCases.filter(languages.contains) }
        if !only.isEmpty { plan.fittedTraces = 0 }
        guard !plan.applicableKinds.isEmpty else {
            throw InputError("there is no fault left to look for; enter-swallowed needs --input-language ko")
        }
        // One address can show other fields after other steps, or at another size.
        let variant = arguments.words(for: [.click, .press, .viewport]).map { " " + $0 }.joined()
        blank = try Self.blankAudit(of: settings, variant: variant)
        blank.hasEveryField = inputs.isEmpty
        blank.hasOwnWords = words.corpus != nil
        blank.languages = plan.languages
        blank.sweepCommand = words.sweepCommand
    }

    /// A failure is recorded in the audit for the report. Its error is returned too, since that decides the exit status.
    func audit(in browser: Browser) async -> (PageAudit, errors: [any Error]) {
        var page = blank
        do {
            Terminal.status("\(page.name): finding the fields")
            let site = try Site(settings, in: browser)
            defer { site.closeTabs() }
            let fields = try await onOwnThread { try site.fields(matching: inputs) }
            let results = await audit(fields, of: site)
            let errors = results.compactMap(\.error)
            if let error = errors.first, errors.count == results.count { throw error }
            page.fields = results.map(\.audit)
            return (page, errors)
        } catch {
            page.failure = error.explained
            return (page, [error])
        }
    }

    /// Audits a few fields at a time, and gives the results in the order of `fields`.
    private func audit(_ fields: [Site.Field], of site: Site) async -> [FieldResult] {
        await withTaskGroup(of: (index: Int, result: FieldResult).self) { group in
            var finished: [(index: Int, result: FieldResult)] = []
            for (index, field) in fields.enumerated() {
                if index >= Self.fieldsAtOnce, let done = await group.next() { finished.append(done) }
                group.addTask { (index, await audit(field, of: site, number: index + 1, among: fields.count)) }
            }
            for await done in group { finished.append(done) }
            return finished.sorted { $0.index < $1.index }.map(\.result)
        }
    }

    private func audit(_ field: Site.Field, of page: Site, number: Int, among count: Int) async -> FieldResult {
        let framework = Fix.Framework.allCases.first { "\($0)" == field.framework } ?? .javascript
        let label = "\(blank.name): \(field.selector) (field \(number) of \(count))"
        let stage = Locked("finding its rows")
        let report: @Sendable (String) -> Void = { new in
            stage.with { $0 = new }
            Terminal.status("\(label): \(new)")
        }
        Terminal.logStatus(label)
        do {
            // The options that name rows are about the search field.
            let site = Site(page, field: field.selector, keepsRows: number == 1)
            let (survey, diagnosis) = try await diagnose(site, isFirst: number == 1, report: report)
            var audit = FieldAudit(selector: field.selector, framework: framework, diagnosis: diagnosis)
            audit.rows = survey.rows
            audit.wallClockReason = survey.wallClockReason
            audit.clearedByGuard = try await clearedByGuard(in: site, after: diagnosis, report: report)
            if number == 1 { audit.gains = try words.gains(after: diagnosis, latency: latency) }
            return (audit, nil)
        } catch is CoveredField {
            let diagnosis = Diagnosis(plan, stoppedBy: .noFocus)
            return (FieldAudit(selector: field.selector, framework: framework, diagnosis: diagnosis), nil)
        } catch var error {
            if let failure = error as? ServiceError {
                let cause = "\(failure), in \(quoted(field.selector)) while \(stage.with { $0 })"
                error = ServiceError(cause, settings: failure.settings + ["input", "skip"])
            }
            var audit = FieldAudit(
                selector: field.selector, framework: framework, diagnosis: Diagnosis(plan, stoppedBy: .failed))
            audit.failure = error.explained
            return (audit, error)
        }
    }

    /// The probes start on the virtual clock while the wall clock is still checking it, and start again if it fails.
    private func diagnose(_ site: Site, isFirst: Bool, report: @escaping @Sendable (String) -> Void) async throws -> (
        Survey, Diagnosis
    ) {
        @Sendable func probe() async throws -> Diagnosis {
            var plan = plan
            // Fewer traces are fitted on the wall clock, where each takes as long as its typing.
            let affordable = site.clock == .virtual ? 12 : 5
            plan.fittedTraces = min(plan.fittedTraces, isFirst ? affordable : 0)
            return try await Diagnosis(of: PageBox(site, latency: latency), plan) {
                report($0.map { "trying \($0.rawValue)" } ?? "fitting a policy")
            }
        }
        let typing = plan.languages.flatMap {
            $0 == .japanese ? words.typing.prefix(12 / plan.languages.count) : $0.builtInTyping.prefix(4)
        }
        let first = try await onOwnThread { try site.firstLook(typing: typing, targets: words.targets) }
        let early = Task(operation: probe)
        defer { early.cancel() }
        let check = try await onOwnThread { try site.checkOnTheWallClock(first, samples: 1) }
        if check.changesTheSurvey {
            early.cancel()
            _ = await early.result
        }
        let survey = try await onOwnThread { try site.survey(after: first, check: check) }
        PageBench.warn(of: survey)
        return (survey, check.changesTheSurvey ? try await probe() : try await early.value)
    }

    private func clearedByGuard(in site: Site, after diagnosis: Diagnosis, report: @Sendable (String) -> Void)
        async throws -> Set<FaultKind>
    {
        guard !diagnosis.faults.isEmpty else { return [] }
        var plan = plan
        plan.fittedTraces = 0
        plan.gathersEvidence = false
        let guarded = try await Diagnosis(of: PageBox(site, latency: latency, adding: WebPackage.guardScript), plan) {
            report("trying \($0?.rawValue ?? "") with the guard")
        }
        // A check that passed, and cannot run with the guard in, may hide a fault that the guard made.
        guard diagnosis.passed.allSatisfy(guarded.passed.contains), guarded.faults.map(\.kind).allSatisfy(diagnosis.has)
        else { return [] }
        return Set(diagnosis.faults.map(\.kind).filter(guarded.passed.contains))
    }

    private static func blankAudit(of settings: PageSettings, variant: String) throws -> PageAudit {
        guard var parts = URLComponents(string: try settings.checkedAddress()), parts.scheme != "file" else {
            return PageAudit(url: settings.url, name: settings.url + variant)
        }
        parts.user = nil
        parts.password = nil
        let name =
            (parts.path.isEmpty ? "/" : parts.path) + (parts.query.map { "?" + $0 } ?? "")
            + (parts.fragment.map { "#" + $0 } ?? "")
        return PageAudit(url: parts.string ?? "", name: (name + variant).printable)
    }
}
