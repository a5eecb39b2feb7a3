import IMEMeasurement
import IMEPolicy
import IMEReport
import IMESimulation
import IMESupport

extension Option {
    static let csv = Option("csv", .none, "Print CSV")
    static let markdown = Option("markdown", .none, "Print Markdown")
    static let perTrace = Option("per-trace", .none, "With --json or --csv, give every trace's results")
    static let html = Option("html", .outputFile, "Also write a page with the verdict, charts and a player")
    /// Each of these prints the report in place of its plain text.
    static let formats: [Option] = [.json, .csv, .markdown]
}

extension OptionGroup {
    static let report = OptionGroup("Output", Option.formats + [.perTrace, .html, .language])
}

/// How a report was asked for. It is checked before the run.
struct ReportOutput {
    private let arguments: Arguments
    private let htmlFile: OutputFile?

    init(_ arguments: Arguments) throws {
        let formats = Option.formats.filter(arguments.has).map(\.name)
        guard formats.count <= 1 else { throw InputError("choose one of \(formats.joined(separator: " and "))") }
        if arguments.has(.perTrace), !arguments.has(.json), !arguments.has(.csv) {
            throw InputError("--per-trace needs --json or --csv")
        }
        _ = try arguments.language()
        self.arguments = arguments
        htmlFile = try arguments.outputFile(.html)
    }

    /// How much of each run must be kept for this output.
    var detail: Run.Detail {
        guard arguments.has(.perTrace) else { return .summary }
        return arguments.has(.json) ? .history : .metrics
    }

    var isPlainText: Bool { !Option.formats.contains(where: arguments.has) }

    /// Files are written first, so that a closed pipe cannot lose them. `extra` joins the JSON.
    func write(_ report: Report, from workbench: Workbench, extra: JSON = [:]) throws {
        var report = report
        report.listsTraces = arguments.has(.perTrace)
        try workbench.finishAsking()
        try htmlFile?.write(report.html(featuring: FeaturedRuns(of: report.study, in: workbench.experiment)))
        if arguments.has(.json) {
            try Terminal.print(json: report.json.adding(extra))
        } else if arguments.has(.csv) {
            try Terminal.print(report.csv(perTrace: arguments.has(.perTrace)))
        } else {
            try Terminal.print(arguments.has(.markdown) ? report.markdown : report.text(style: Terminal.style))
        }
    }
}
