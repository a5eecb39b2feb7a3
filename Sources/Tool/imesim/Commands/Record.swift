import IMEComposition

extension Option {
    fileprivate static let out = Option("out", .outputFile, "Where to write it (default: standard output)")
    fileprivate static let count = Option(
        "count", .text("N"), "How many of the catalog's rows to prompt with (default 1000)")
    fileprivate static let logger = Option(
        "logger", .none, "Write only the logging script, for a search box of your own")
}

extension Command {
    static let record = Command(
        name: "record", summary: "Write a page that records real typing in any browser",
        groups: [OptionGroup("Recorder", [.out, .count, .seed, .logger]), .catalog],
        examples: ["--catalog products.csv --out recorder.html", "--logger --out imesim-logger.js"]
    ) { arguments in
        let file = try arguments.outputFile(.out)
        let count = try arguments.integer(.count, in: 1...100_000) ?? 1000
        let text =
            arguments.has(.logger)
            ? RecorderPage.logger
            : RecorderPage.html(for: try arguments.catalog(), count: count, seed: try arguments.seed())
        guard let file else {
            try Terminal.print(text)
            return .done
        }
        try file.write(text)
        Terminal.note(
            "Wrote \(file.path)."
                + (arguments.has(.logger)
                    ? "" : " Open it in a browser, type, download the corpus, and give that to --corpus."))
        return .done
    }
}
