import IMECatalog
import IMEMatching
import IMEPolicy
import IMESupport
import IMESystem

extension RomajiTable {
    /// Reads Google IME's table format: keys, kana and optional pending keys, separated by tabs.
    package init(file: TextFile) throws {
        var rules: [Rule] = []
        try file.forEachLine { line in
            let cells = line.tabSeparatedCells.map { $0.trimmed.isEmpty ? $0 : $0.trimmed }
            // A line that starts with # and has a tab is the rule for the # key.
            if cells.count == 1 && line.hasPrefix("#") { return }
            guard cells.count >= 2, !cells[0].isEmpty else {
                throw InputError("expected keys, a tab and kana, found \(quoted(line))")
            }
            for cell in cells.prefix(3) { try Limit.romajiRuleLength.check(cell.unicodeScalars.count) }
            rules.append(Rule(cells[0], cells[1], pending: cells.count > 2 ? cells[2] : ""))
            try Limit.romajiRules.check(rules.count)
        }
        guard !rules.isEmpty else { throw file.error("the romaji table has no rules") }
        // As in Mozc, punctuation is there unless the table says otherwise.
        let punctuation = Self.standard.rules.filter { [",", ".", "/", "[", "]"].contains($0.keys) }
        self = try file.locating { try RomajiTable(rules: punctuation + rules) }
    }

    var fileText: String { rules.map { "\($0.keys)\t\($0.kana)\t\($0.pending)\n" }.joined() }
}
