import IMECatalog
import IMEMatching
import IMEPolicy
import IMEReport
import IMESupport

extension Option {
    fileprivate static let queries = Option("queries", .inputFile, "Texts to give keys for, one a line")
    fileprivate static let out = Option("out", .outputFile, "Where to write them (default: standard output)")
    fileprivate static let keysColumn = Option("keys-column", .text("NAME"), "The column for the keys (default keys)")
    fileprivate static let check = Option(
        "check", .none, "Write nothing; exit 1 if the keys that the catalog holds must be written again")
    fileprivate static let verbatim = Option(
        "verbatim", .none, "For a database: put no apostrophe before CSV cells that a spreadsheet would run")
    fileprivate static let toggle = Option("toggle", .none, "A text's keys for the ime-toggle matcher")
}

extension Command {
    static let keys = Command(
        name: "keys", summary: "Write the strings that let a plain backend match as ime does", operands: "[TEXT]",
        groups: [
            OptionGroup("Keys", [.queries, .out, .json, .keysColumn, .check, .verbatim, .toggle, .romajiTable]),
            .catalog,
        ],
        examples: ["しんｊ", "--catalog products.csv --out keyed.csv", "--catalog keyed.csv --check"]
    ) { arguments in
        let matcher = IMEMatcher(table: try arguments.romajiTable(), allowsToggle: arguments.has(.toggle))
        let file = try arguments.outputFile(.out)
        let output: [UInt8]
        if arguments.has(.queries) || !arguments.operands.isEmpty {
            guard !arguments.has(.catalog), !arguments.has(.check) else {
                throw InputError("a text's keys do not depend on a catalog; give either texts or --catalog")
            }
            output = try keys(ofTextsIn: arguments, matcher: matcher)
        } else {
            let column = arguments[.keysColumn]?.nfc ?? "keys"
            let keyed = KeyedCatalog(try arguments.catalog(), matcher: matcher, column: column)
            if arguments.has(.check) { return try check(keyed) }
            output = arguments.has(.json) ? keyed.jsonLines : try csv(keyed, isVerbatim: arguments.has(.verbatim))
        }
        if let file { try file.write(output) } else { try Terminal.print(output) }
        return .done
    }

    private static func keys(ofTextsIn arguments: Arguments, matcher: IMEMatcher) throws -> [UInt8] {
        let isJSON = arguments.has(.json)
        let lines = try arguments.searchTexts(or: .queries).parallelMap { text in
            let keys = matcher.keys(forText: text)
            guard isJSON else { return keys.joined(separator: " ").printable + "\n" }
            let line: JSON = [
                "query": .string(text), "keys": .array(keys.map(JSON.string)),
                "keys_version": .number(Double(SearchKeys.version)),
            ]
            return line.text + "\n"
        }
        return Array(lines.joined().utf8)
    }

    private static func csv(_ keyed: KeyedCatalog, isVerbatim: Bool) throws(InputError) -> [UInt8] {
        let (bytes, guarded) = try keyed.csv(guardingFormulas: !isVerbatim)
        if guarded > 0 {
            Terminal.warn(
                "put an apostrophe before \(guarded.counting("cell")) that a spreadsheet would run as a formula; "
                    + "for a database, give --verbatim or --json")
        }
        return bytes
    }

    private static func check(_ keyed: KeyedCatalog) throws -> ExitStatus {
        guard let staleness = try keyed.staleness() else {
            try Terminal.print("The keys are up to date (version \(SearchKeys.version)).\n")
            return .done
        }
        try Terminal.print("Rebuild the index: \(staleness). Run imesim keys without --check, and load its output.\n")
        return .regression
    }
}
