import IMEMatching
import IMEPolicy

extension Catalog {
    /// The column in which `keys` marks a row whose reading was guessed.
    package static let guessMarkHeader = "reading_guessed"

    /// A row's reading, or all its guesses as one cell lists them.
    func everyReading(at position: Int) -> String {
        guard let guesses = guesses[position] else { return readings[position] }
        // A mark that the name has separates nothing.
        let name = names[position].unicodeScalars
        let marks = Readings.separators.first { !$0.unicodeScalars.contains(where: name.contains) }
        return marks.map { guesses.joined(separator: String(scalars: $0.unicodeScalars.prefix(1))) } ?? guesses[0]
    }

    mutating func clearPlaceholderReadings() {
        let placeholders: Set = ["-", "−", "－", "?", "#N/A", "N/A", "NULL", "null"]
        for position in readings.indices
        where readings[position].utf8.count <= 4 && placeholders.contains(readings[position]) {
            readings[position] = ""
        }
    }

    /// What `keys` wrote as a guess stays one until its mark is taken off.
    mutating func takeMarkedGuesses(from columns: [Column]) {
        guard let marks = columns.first(where: { $0.name == Self.guessMarkHeader })?.cells else { return }
        for position in marks.indices where marks[position].lowercased() == "true" && !readings[position].isEmpty {
            setGuesses(Readings.split(readings[position], name: names[position]), at: position)
        }
    }

    mutating func guessMissingReadings(options: Options, otherColumns: [String]) {
        let lacking = names.indices.filter { readings[$0].isEmpty && names[$0].hasKanji }
        guard let first = lacking.first else { return }
        let column =
            "a column of readings"
            + (otherColumns.isEmpty ? "" : ", perhaps \(otherColumns.prefix(4).joined(separator: " or ")),")
        guard options.usesMeCab, let found = GuessedReadings.of(lacking.map { names[$0] }, progress: options.onGuessing)
        else {
            let cause =
                "no reading for \(lacking.count.counting("name")) with kanji, such as \(quoted(names[first])). They cannot be "
                + "found or converted from kana; "
                + (options.usesMeCab ? "MeCab (Debian: mecab mecab-ipadic-utf8) or " : "") + "\(column) would mend that"
            return notes.append(InputWarning(cause, settings: ["readingColumn"]))
        }
        for (position, guesses) in zip(lacking, found) { setGuesses(guesses, at: position) }
        let cause = "MeCab guessed the readings of \(lacking.count.counting("name")) that had none; \(column) is surer"
        notes.append(InputWarning(cause, settings: ["readingColumn"]))
    }

    mutating func setGuesses(_ found: [String], at position: Int) {
        guard let likeliest = found.first else { return }
        readings[position] = likeliest
        guesses[position] = found
    }
}

extension String {
    package var hasKanji: Bool { unicodeScalars.contains(where: \.isKanji) }
}
