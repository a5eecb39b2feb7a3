import IMEAudit
import IMEBrowser
import IMEPolicy
import IMEReport
import IMESupport

extension Option {
    static let auditCorpus = Option("corpus", .inputFile, "Take words and timing from these traces")
    static let auditLatency = Option("latency", .text("MS"), "When requests are answered (default 80)")
    static let inputLanguage = Option(
        "input-language", .choice("ja|ko|zh", InputLanguage.names),
        "Whose IME types: Japanese (default), Korean or Pinyin; repeats")
    static let only = Option("only", .choice("KIND", FaultKind.names), "Look for this fault alone; repeats")
    static let skip = Option(
        "skip", .choice("KIND", FaultKind.names), "Do not look for this fault, as when it is intended; repeats")
    static let config = Option("config", .inputFile, "JSON that lists pages, and holds any option for all or for one")
    fileprivate static let auditInput = Option(
        "input", .text("SELECTOR"), "Try only these fields; repeats (default: every visible one)")
    fileprivate static let knownFaults = Option(
        "baseline", .inputFile, "The faults already known, which do not make the status 1")
    fileprivate static let updateKnown = Option(
        "update", .none, "Write the baseline from this run (default file: imesim-audit-baseline.json)")
    fileprivate static let auditMarkdown = Option("markdown", .none, "Print a summary for a pull request")
    fileprivate static let auditHTML = Option("html", .outputFile, "Also write a page with screenshots")
    fileprivate static let auditJUnit = Option("junit", .outputFile, "Also write JUnit XML")
}

extension OptionGroup {
    /// These hold for a whole run, and not for one page of it.
    static let auditRun = OptionGroup(
        "The run",
        [.config, .knownFaults, .updateKnown, .json, .auditMarkdown, .auditHTML, .auditJUnit, .language, .browser])
}

extension Command {
    static let audit = Command(
        name: "audit", summary: "Type into web pages with an IME, and name their faults and the fixes",
        operands: "URL...",
        groups: [
            OptionGroup(
                "Audit",
                [
                    .auditInput, .inputLanguage, .only, .skip, .auditCorpus, .queryLog, .queryColumn, .countColumn,
                    .auditLatency, .realTime, .seed,
                ]),
            OptionGroup("The page", OptionGroup.pageAccess.options.filter { $0 != .input && $0 != .browser }),
            .auditRun, .catalog,
        ],
        examples: [
            "http://localhost:3000 --catalog products.csv",
            "http://localhost:3000/chat --input-language ja --input-language ko",
            "http://localhost:3000 --storage-state login.json --press Control+k --html audit.html",
            "--config imesim.json --baseline known-faults.json --junit audit.xml",
        ],
        run: { try await Audit($0).run() })
}

private struct Audit {
    private let arguments: Arguments
    private let auditors: [PageAuditor]
    private let known: KnownFaults?
    private let baselineToWrite: OutputFile?

    /// All that can be refused is refused here, before a browser starts.
    init(_ given: Arguments) throws {
        let config = try AuditConfig(given)
        arguments = config.run
        guard !config.pages.isEmpty else {
            throw InputError("audit needs a URL, as in: imesim audit http://localhost:3000")
        }
        if arguments.has(.json) && arguments.has(.auditMarkdown) {
            throw InputError("choose one of --json and --markdown")
        }
        var words: [String: AuditWords] = [:]
        auditors = try config.pages.map { page in
            try page.hideSecrets(auditing: config.pages.flatMap(\.operands))
            // Pages usually share a catalog, which is then read once.
            let own = try words[AuditWords.key(for: page)] ?? AuditWords(page)
            words[AuditWords.key(for: page)] = own
            return try PageAuditor(page, words: own)
        }
        let isUpdate = arguments.has(.updateKnown)
        let path = arguments[.knownFaults] ?? (isUpdate ? "imesim-audit-baseline.json" : nil)
        let file = try path.flatMap { try TextFile.baseline(at: $0, isUpdate: isUpdate) }
        known = try file.map { try KnownFaults(file: $0) }
        baselineToWrite = isUpdate ? try path.map(OutputFile.init) : nil
    }

    func run() async throws -> ExitStatus {
        let html = try arguments.outputFile(.auditHTML)
        let junit = try arguments.outputFile(.auditJUnit)
        let language = try arguments.language()
        let browser = try arguments.startBrowser()
        defer { browser.close() }
        var pages: [PageAudit] = []
        var errors: [any Error] = []
        for auditor in auditors {
            let (page, failures) = await auditor.audit(in: browser)
            pages.append(page)
            errors += failures
        }
        let updated = errors.isEmpty && baselineToWrite != nil ? pages.knownFaults(after: known) : nil
        let report = AuditReport(pages, known: updated ?? known, language: language)
        try html?.write(report.html)
        try junit?.write(report.junit)
        if let updated, let file = baselineToWrite {
            try file.write(updated.fileText)
            let count = updated.entries.count.counted("known fault")
            Terminal.note(AuditWording.wroteBaseline(["known": count, "path": file.path]).text(in: language))
        } else if baselineToWrite != nil {
            Terminal.warn(AuditWording.leftBaseline.text(in: language))
        }
        // With one page and no field audited, a report would only repeat the error.
        if let error = errors.first, pages.count == 1, pages[0].fields.isEmpty { throw error }
        if arguments.has(.json) {
            try Terminal.print(json: report.json)
        } else {
            try Terminal.print(arguments.has(.auditMarkdown) ? report.markdown : report.text(style: Terminal.style))
        }
        guard errors.isEmpty else { return errors.contains { $0 is ServiceError } ? .serviceFailed : .badInput }
        return report.hasNewFaults ? .regression : .done
    }
}
