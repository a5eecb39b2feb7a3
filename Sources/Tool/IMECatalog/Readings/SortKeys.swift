import IMEMatching
import IMEPolicy

/// Some files call a sort key a reading. It has no voicing marks, so せんぼんざくら would not find センホンサクラ.
extension Catalog {
    /// Whether the readings were sort keys, and have been replaced. A column that the user named stays as it is.
    mutating func mendSortKeys(under header: String, options: Options) -> Bool {
        guard guesses.isEmpty, holdsSortKeys(usingMeCab: options.usesMeCab) else { return false }
        let cause = "\(header) has no voicing marks, so it looks like a sort key"
        let keyed = names.indices.filter { !readings[$0].isEmpty }
        guard options.usesMeCab, options.readingColumn == nil,
            let found = GuessedReadings.of(keyed.map { names[$0] }, most: 32, progress: options.onGuessing)
        else {
            let remedy =
                options.readingColumn == nil ? "MeCab would restore them" : "unless it is named, they are restored"
            notes.append(InputWarning("\(cause), which が will not find; \(remedy)", settings: ["readingColumn"]))
            return false
        }
        for (position, candidates) in zip(keyed, found) {
            let key = readings[position].folded
            let fitting = candidates.filter { $0.sortKey == key.sortKey }
            if names[position].hasKanji {
                let guesses = fitting.isEmpty ? [key] + candidates : fitting
                setGuesses(Array(guesses.withoutRepeats.prefix(GuessedReadings.usualMost)), at: position)
            } else if let own = fitting.first {
                readings[position] = own
            }
        }
        notes.append(InputWarning("\(cause); MeCab's guesses restored them", settings: ["readingColumn"]))
        return true
    }

    /// About one kana in eight is voiced. A short list may have none by chance, so the names must show that some are missing.
    private func holdsSortKeys(usingMeCab: Bool) -> Bool {
        let sample = stride(from: 0, to: count, by: count / 200 + 1).filter { !readings[$0].isEmpty }
        let kana = sample.flatMap { readings[$0].folded.unicodeScalars.filter(\.isHiragana) }
        guard sample.count > 1, kana.count(where: \.isVoiced) * 100 < kana.count else { return false }
        let guessed = usingMeCab ? GuessedReadings.of(sample.map { names[$0] }, most: 1) : nil
        if guessed == nil && kana.count >= 200 && Set(kana).count >= 30 { return true }
        let unvoiced = sample.indices.count { index in
            let name = names[sample[index]].folded
            let guess = guessed?[index].first ?? ""
            let isGuessVoiced = guess.unicodeScalars.contains(where: \.isVoiced)
            return name.unicodeScalars.contains(where: \.isVoiced)
                || (isGuessVoiced && guess.sortKey == readings[sample[index]].sortKey)
        }
        return unvoiced > 1 && unvoiced * 5 >= sample.count
    }
}

extension Unicode.Scalar {
    fileprivate var isVoiced: Bool { Self.unvoiced[self] != nil }

    fileprivate static let unvoiced = Dictionary(
        uniqueKeysWithValues: zip(
            "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽゔ".unicodeScalars, "かきくけこさしすせそたちつてとはひふへほはひふへほう".unicodeScalars))
    fileprivate static let large = Dictionary(
        uniqueKeysWithValues: zip("ぁぃぅぇぉっゃゅょゎ".unicodeScalars, "あいうえおつやゆよわ".unicodeScalars))
}

extension String {
    /// Only the kana, unvoiced and large.
    fileprivate var sortKey: String {
        let kana = folded.unicodeScalars.filter(\.isHiragana)
        return String(scalars: kana.map { Unicode.Scalar.unvoiced[$0] ?? Unicode.Scalar.large[$0] ?? $0 })
    }
}
