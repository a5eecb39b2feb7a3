import IMEPolicy
import IMESupport

extension Fault {
    /// A fault in words. The box's own text is in it as it came, so make it printable or escape it.
    package struct Summary: Sendable {
        package let title: String
        /// How to type the keys.
        package let how: String
        package let expected: String
        package let seen: String
    }

    package func summary(in language: Language) -> Summary {
        let (expected, seen) = outcomes(in: language)
        let how = kind == .breaksComposition && probe.pauses ? .breaksSlowHow : kind.wording.how
        return Summary(
            title: kind.title(in: language), how: how.text(in: language), expected: expected, seen: seen)
    }

    private func outcomes(in language: Language) -> (expected: String, seen: String) {
        func say(_ line: FaultWording, _ values: [String: String] = [:]) -> String { line.text(in: language, values) }
        func list(_ rows: [String]) -> String {
            let names = rows.prefix(3).map(language.quote).joined(separator: language == .english ? ", " : "")
            guard rows.count > 3 else { return rows.isEmpty ? say(.noRows) : names }
            return say(.moreRows, ["names": names, "count": String(rows.count - 3)])
        }
        switch evidence {
        case .silence(let text, let pause, let rows):
            return (
                say(rows.isEmpty ? .expectedSearch : .rowsOfPaste, ["rows": list(rows), "text": language.quote(text)]),
                say(.seenSilence, ["seconds": (pause / 1000).grouped()])
            )
        case .rows(let text, let expected, let seen):
            let line: FaultWording = kind == .lostCommit ? .rowsOfPaste : .rowsOfText
            return (say(line, ["rows": list(expected), "text": language.quote(text)]), list(seen))
        case .effects(let effects):
            // Changes to the page are the least telling, and usually follow from the others.
            let telling = effects.filter { $0.kind != .changedPage }
            let seen = (telling.isEmpty ? effects : telling).prefix(3).map { $0.text(in: language) }
            return (
                say(kind == .enterSubmits ? .onlyCommits : .onlyCancels),
                seen.joined(separator: language == .english ? "; " : "。")
            )
        case .text(let expected, let seen):
            return (
                say(.fieldHolds, ["text": language.quote(expected)]), say(.fieldHolds, ["text": language.quote(seen)])
            )
        }
    }
}

extension Fault.Kind {
    package func title(in language: Language) -> String { wording.title.text(in: language) }

    fileprivate var wording: (title: FaultWording, how: FaultWording) {
        switch self {
        case .silentWhileComposing: (.silentTitle, .silentHow)
        case .lostCommit: (.lostTitle, .lostHow)
        case .staleAnswer: (.staleTitle, .staleHow)
        case .enterSubmits: (.enterTitle, .enterHow)
        case .escapeCloses: (.escapeTitle, .escapeHow)
        case .breaksComposition: (.breaksTitle, .breaksHow)
        }
    }
}

extension Effect {
    fileprivate func text(in language: Language) -> String {
        let line: FaultWording =
            switch kind {
            case .submitted: .submitted
            case .navigated: .navigated
            case .sent: .sent
            case .openedDialog: .openedDialog
            case .closedField: .closedField
            case .changedText: detail.isEmpty ? .clearedText : .changedText
            case .leftField: .leftField
            case .searched: .searched
            case .changedRows: detail == "0" ? .closedRows : .changedRows
            case .changedPage: .changedPage
            }
        return line.text(in: language, ["detail": detail, "quoted": language.quote(detail)]).trimmed
    }
}

extension Obstacle {
    package func text(in language: Language) -> String {
        let line: FaultWording =
            switch self {
            case .noSearch: .noSearch
            case .noRows: .noRowsFound
            case .noRequests: .noRequests
            case .noKey: .noKey
            case .noText: .noText
            case .brokenComposition: .brokenComposition
            }
        return line.text(in: language)
    }
}

extension Language {
    package func quote(_ text: String) -> String {
        switch self {
        case .english: quoted(text)
        case .japanese: "「" + quoted(text).unicodeScalars.dropFirst().dropLast().map(String.init).joined() + "」"
        }
    }
}
