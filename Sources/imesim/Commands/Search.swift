import IMECore
import IMEJSON
import IMELayout
import IMESearch
import IMEThreads
import IMETrace

extension Option {
    fileprivate static let queries = Option("queries", .inputFile, "Texts to search for, one a line")
    fileprivate static let limit = Option("limit", .text("N"), "Rows to show for each text; 0 for all (default 10)")
    fileprivate static let token = Option(
        "token", .text("FACET=VALUE"), "Only rows with this value; repeats. Tokens of one facet are alternatives")
    fileprivate static let scope = Option(
        "scope", .text("FACET=VALUE"), "Only rows with this value, whatever the tokens")
}

extension Command {
    static let search = Command(
        name: "search", summary: "Show what a text finds", operands: "[TEXT]",
        groups: [
            OptionGroup("Search", [.queries, .matcher, .limit, .token, .scope, .allTags, .romajiTable, .json]),
            .catalog,
        ],
        examples: [
            "しんｊ", "--matcher contains しんｊ", "--token kind=food --limit 0 やき",
            "--catalog products.csv --queries texts.txt --json",
        ]
    ) { arguments in
        let matcher: Matcher = try arguments.choice(.matcher) ?? .ime
        let limit = try arguments.integer(.limit, in: 0...Limit.rows.maximum) ?? 10
        let (tokens, scope) = (
            try arguments.all(.token).map(SearchToken.init(assignment:)),
            try arguments[.scope].map(SearchToken.init(assignment:))
        )
        let texts = try texts(in: arguments, hasTokens: !tokens.isEmpty)
        let catalog = try arguments.catalog()
        for token in tokens + (scope.map { [$0] } ?? []) {
            _ = try catalog.tokens(inFacet: token.facet)
            do { try catalog.validate(token) } catch { Terminal.warn("\(error)") }
        }
        let index = SearchIndex(
            catalog, matcher: matcher, requiresAllTags: arguments.has(.allTags), table: try arguments.romajiTable())
        let isJSON = arguments.has(.json)
        // Answers without a limit can be large, so few are held at once.
        for batch in texts.batches(of: (1...100).contains(limit) ? 4096 : 8) {
            let outputs = batch.parallelMap { text in
                let positions = index.positions(
                    for: SearchRequest(text: text, tokens: tokens, scope: scope), limit: limit == 0 ? .max : limit)
                return isJSON
                    ? json(text, positions, in: catalog)
                    : Array(
                        ((texts.count > 1 ? Terminal.style.bold(text.printable) + "\n" : "")
                            + list(positions, in: catalog)).utf8)
            }
            try Terminal.print(Array(outputs.joined()))
        }
        return .done
    }

    private static func texts(in arguments: Arguments, hasTokens: Bool) throws -> [String] {
        if hasTokens && arguments.operands.isEmpty && !arguments.has(.queries) { return [""] }
        let inputs = try arguments.inputs(or: .queries, called: "a text")
        for (text, file, line) in inputs {
            try InputError.locating(file: file, line: line) { try Limit.fieldText.check(text.utf16.count) }
        }
        // Words on the command line make one text, as they would in a search box.
        return arguments.has(.queries) ? inputs.map(\.text) : [inputs.map(\.text).joined(separator: " ")]
    }

    private static func json(_ text: String, _ positions: [Int], in catalog: Catalog) -> [UInt8] {
        let rows = positions.map { position -> JSON in
            let row: JSON = ["name": .string(catalog.names[position]), "reading": .string(catalog.readings[position])]
            return catalog.facets.isEmpty
                ? row : row.adding(["facets": .object(catalog.facets.map { ($0.name, .string($0.cells[position])) })])
        }
        var bytes: [UInt8] = []
        JSON.object([("query", .string(text)), ("rows", .array(rows))]).write(to: &bytes)
        return bytes + [0x0A]
    }

    private static func list(_ positions: [Int], in catalog: Catalog) -> String {
        let names = positions.map { catalog.names[$0].printable }
        let width = min(names.map(\.displayWidth).max() ?? 0, 48)
        let lines = zip(names, positions).map {
            ($0.padded(to: width) + "  " + Terminal.style.dim(catalog.readings[$1].printable)).withoutTrailingSpaces
                + "\n"
        }
        return lines.isEmpty ? Terminal.style.dim("(no rows)") + "\n" : lines.joined()
    }
}
