import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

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
            .catalog, .backend,
        ],
        examples: [
            "しんｊ", "--matcher contains しんｊ", "--token kind=food --limit 0 やき",
            "--catalog products.csv --queries texts.txt --json",
            "--backend 'http://127.0.0.1:7700/search?q={query}' --backend-names hits.name しんｊ",
        ]
    ) { arguments in
        let matcher: Matcher = try arguments.choice(.matcher) ?? .ime
        let limit = try arguments.integer(.limit, in: 0...Limit.rows.maximum) ?? 10
        let tokens = try arguments.all(.token).map(SearchToken.init(assignment:))
        let scope = try arguments[.scope].map(SearchToken.init(assignment:))
        let texts =
            !tokens.isEmpty && arguments.operands.isEmpty && !arguments.has(.queries)
            ? [""] : try arguments.searchTexts(or: .queries)
        if let outside = try arguments.outsideBackend() {
            let requests = texts.map { SearchRequest(text: $0, tokens: tokens, scope: scope) }
            return try ask(outside, for: requests, limit: limit == 0 ? Limit.rows.maximum : limit, arguments)
        }
        let catalog = try arguments.catalog()
        for token in tokens + (scope.map { [$0] } ?? []) {
            _ = try catalog.tokens(inFacet: token.facet)
            do { try catalog.validate(token) } catch { Terminal.warn("\(error)") }
        }
        let index = SearchIndex(
            catalog, matcher: matcher, requiresAllTags: arguments.has(.allTags), table: try arguments.romajiTable())
        let isJSON = arguments.has(.json)
        let secrets = Secrets.current.with { $0 }
        // Answers without a limit can be large, so few are held at once.
        for round in texts.batches(of: (1...100).contains(limit) ? 4096 : 8) {
            let outputs = Array(round).batches(of: max(1, round.count / 64)).parallelMap { batch in
                var output: [UInt8] = []
                for text in batch {
                    let request = SearchRequest(text: text, tokens: tokens, scope: scope)
                    let positions = index.positions(for: request, limit: limit == 0 ? .max : limit)
                    if isJSON {
                        catalog.writeJSON(ofRows: positions, foundBy: text, hiding: secrets, to: &output)
                    } else {
                        let rows = positions.map { (catalog.names[$0], catalog.readings[$0]) }
                        output += list(rows, under: texts.count > 1 ? text : nil)
                    }
                }
                return output
            }
            try outputs.forEach(Terminal.print)
        }
        return .done
    }

    private static func ask(
        _ outside: OutsideBackend, for requests: [SearchRequest], limit: Int, _ arguments: Arguments
    ) throws -> ExitStatus {
        if let unused = [Option.matcher, .catalog].first(where: arguments.has) {
            Terminal.warn("\(unused.name) is not used, since rows come from the backend")
        }
        var seen = Set<SearchRequest>()
        let asked = requests.filter { !$0.isEmpty && seen.insert($0).inserted }
        let found = try outside.answers(to: asked, named: limit, counted: 0)
        try outside.finish(expectingRows: false)
        let answers = Dictionary(uniqueKeysWithValues: zip(asked, found))
        for request in requests {
            let answer = answers[request] ?? Answer(names: [])
            let rows = answer.rows(for: request.text, fetching: limit)
            if arguments.has(.json) {
                let objects = rows.map { name, reading in
                    JSON.object([("name", .string(name)), ("reading", .string(reading))])
                }
                let result: JSON = [
                    "query": .string(request.text),
                    "rows": answer.failure == nil ? .array(objects) : .null,
                    "latency_ms": JSON(answer.measuredLatency), "failure": JSON(answer.failure),
                ]
                try Terminal.print(line(result.withoutNullMembers))
            } else {
                let note = answer.failure.map { "failed: \($0)" } ?? "no rows"
                try Terminal.print(list(rows, under: requests.count > 1 ? request.text : nil, ifEmpty: note))
            }
        }
        return found.contains { $0.failure != nil } ? .serviceFailed : .done
    }

    private static func line(_ json: JSON) -> [UInt8] {
        var bytes: [UInt8] = []
        json.hidingSecrets.write(to: &bytes)
        return bytes + [0x0A]
    }

    private static func list(
        _ rows: [(name: String, reading: String)], under heading: String?, ifEmpty note: String = "no rows"
    ) -> [UInt8] {
        let names = rows.map { $0.name.isEmpty ? "(no name)" : $0.name.printable }
        let width = min(names.map(\.displayWidth).max() ?? 0, 48)
        let lines = zip(names, rows).map {
            ($0.padded(to: width) + "  " + Terminal.style.dim($1.reading.printable)).withoutTrailingSpaces
        }
        let title = heading.map { [Terminal.style.bold($0.printable)] } ?? []
        let body = lines.isEmpty ? [Terminal.style.dim("(\(note.printable))")] : lines
        return Array((title + body).map { $0 + "\n" }.joined().utf8)
    }
}

extension Catalog {
    /// Written directly, since building a JSON value for each row would take as long as the search.
    fileprivate func writeJSON(
        ofRows positions: [Int], foundBy text: String, hiding secrets: Secrets, to output: inout [UInt8]
    ) {
        output.append(literal: #"{"query":"#)
        output.appendJSONString(secrets.hide(in: text))
        output.append(literal: #","rows":["#)
        for (index, position) in positions.enumerated() {
            output.append(literal: index == 0 ? #"{"name":"# : #",{"name":"#)
            output.appendJSONString(secrets.hide(in: names[position]))
            output.append(literal: #","reading":"#)
            output.appendJSONString(secrets.hide(in: readings[position]))
            if !facets.isEmpty {
                output.append(literal: #","facets":"#)
                JSON.object(facets.map { ($0.name, .string($0.cells[position])) }).hidingSecrets.write(to: &output)
            }
            output.append(literal: "}")
        }
        output.append(literal: "]}\n")
    }
}
