extension WordForm {
    /// Nil if the row does not match.
    func tier(in row: RowTexts.Row) -> Tier? {
        guard kind != .contracted || row.hasLongLoanword else { return nil }
        return glyphs.withUnsafeBufferPointer { glyphs in
            var best: Tier?
            var texts = row
            while let (text, header) = texts.next(), header.source != .shortened {
                // Other spellings come last in a row, and none of them can better a loose match.
                if let best, best <= .loose, header.source == .respelled || header.source == .contracted { break }
                if kind != .romaji {
                    best.improve(to: tier(in: text, from: header.source, glyphs: glyphs))
                } else if header.source != .typedWithIME && header.source != .contracted {
                    best.improve(to: romajiTier(in: text, glyphs: glyphs))
                }
            }
            if isSplit && best ?? .loose >= .loose { best.improve(to: mixedTier(in: row, glyphs: glyphs)) }
            return best
        }
    }

    @inline(__always)
    private func tier(in text: Glyphs, from source: RowTexts.Source, glyphs: Glyphs) -> Tier? {
        var best: Tier?
        var offset = 0
        let lastOffset = text.count - max(1, stemCount)
        let first = glyphs[0].plain
        while offset <= lastOffset && (offset == 0 || best ?? .loose > .substring) {
            defer { offset &+= 1 }
            guard stemCount == 0 || text[offset].plain == first, mayContinue(in: text, at: offset &+ stemCount) else {
                continue
            }
            guard let stemIsStrict = Self.compare(glyphs, 0, text, offset, count: stemCount) else { continue }
            if source == .contracted && Loanwords.lostItsMark(text[offset]) { continue }
            for spelling in spellings where offset + spelling.count <= text.count {
                let rest = spelling.count - stemCount
                guard
                    let restIsStrict = Self.compare(
                        glyphs, spelling.start + stemCount, text, offset + stemCount, count: rest)
                else { continue }
                let isWhole = spelling.count == text.count && spelling.bestTier == .exact
                let tier: Tier =
                    if kind != .typed || source == .respelled || source == .contracted {
                        isWhole ? .respelledWhole : offset == 0 ? .respelledPrefix : .respelled
                    } else if !stemIsStrict || !restIsStrict || source != .written || spelling.bestTier == .loosePrefix
                    {
                        offset == 0 ? .loosePrefix : .loose
                    } else {
                        isWhole ? .exact : offset == 0 ? .prefix : .substring
                    }
                best.improve(to: tier)
            }
        }
        return best
    }

    /// Kanji and kana mixed, against each of the row's names with each of its readings.
    private func mixedTier(in row: RowTexts.Row, glyphs: Glyphs) -> Tier? {
        var best: Tier?
        var names = row
        while let name = names.next(), name.header.source.isSpelledOut {
            guard name.header.column == .name else { continue }
            var readings = row
            while let reading = readings.next(), reading.header.source.isSpelledOut {
                guard reading.header.column == .reading else { continue }
                var offset = mixedOffset(name: name.glyphs, reading: reading.glyphs, glyphs: glyphs)
                for spelling in spellings where spelling.isInterleaved && offset != 0 {
                    let typed = Glyphs(rebasing: glyphs[spelling.start..<spelling.start + spelling.count])
                    offset = Interleaving(typed: typed, name: name.glyphs, reading: reading.glyphs).offset ?? offset
                }
                guard let offset else { continue }
                let isAsWritten = kind == .typed && name.header.source == .written && reading.header.source == .written
                let (atStart, inside): (Tier, Tier) =
                    isAsWritten ? (.loosePrefix, .loose) : (.respelledPrefix, .respelled)
                best.improve(to: offset == 0 ? atStart : inside)
            }
        }
        return best
    }

    /// The start is in the name, and the rest is in the reading, about where that much of the name would end. Nothing
    /// says which kana belong to which kanji, so the bounds are generous.
    private func mixedOffset(name: Glyphs, reading: Glyphs, glyphs: Glyphs) -> Int? {
        for offset in name.indices where stemCount == 0 || glyphs[0].mayMean(name[offset]) {
            for spelling in spellings where spelling.isMixed {
                var split = 0
                while split + 1 < spelling.count, offset + split + 1 < name.count,
                    glyphs[spelling.start + split].mayMean(name[offset + split])
                {
                    split += 1
                    guard split >= spelling.headCount else { continue }
                    let tail = spelling.count - split
                    let last = min(Interleaving.longestReading * (offset + split), reading.count - tail)
                    for start in stride(from: max(1, split / 2), through: last, by: 1)
                    where Self.compare(glyphs, spelling.start + split, reading, start, count: tail) != nil {
                        return offset
                    }
                }
            }
        }
        return nil
    }

    /// Voicing must agree, and a long vowel that was typed must be there. One that was not typed may be.
    private func romajiTier(in text: Glyphs, glyphs: Glyphs) -> Tier? {
        var best: Tier?
        var vowels = LongVowels()
        for offset in text.indices where best == nil {
            let startsInVowel = vowels.lengthens(text[offset])
            for spelling in spellings where glyphs[spelling.start].sounds(like: text[offset]) {
                let typed = Glyphs(rebasing: glyphs[spelling.start..<spelling.start + spelling.count])
                let rest = Glyphs(rebasing: text[offset...])
                if startsInVowel {
                    if rest.starts(with: typed, by: { $0.sounds(like: $1) }) { best = .respelled }
                } else if let length = Self.length(ofRomaji: typed, in: rest) {
                    let isWhole = length == text.count && spelling.bestTier == .exact
                    let whole: Tier = length == typed.count ? .respelledWhole : .shortenedWhole
                    best.improve(to: isWhole ? whole : offset == 0 ? .respelledPrefix : .respelled)
                }
            }
        }
        return best
    }

    /// How many of the text's first glyphs `typed` stands for, with any long vowels after them.
    private static func length(ofRomaji typed: Glyphs, in text: Glyphs) -> Int? {
        var vowels = LongVowels()
        var matched = 0
        for index in text.indices {
            var typedVowels = vowels
            let isLong = vowels.lengthens(text[index])
            if matched < typed.count,
                isLong ? typedVowels.lengthens(typed[matched]) : typed[matched].sounds(like: text[index])
            {
                matched += 1
            } else if !isLong || !LongVowels.mayBeLeftOut(text[index]) {
                return matched == typed.count ? index : nil
            }
        }
        return matched == typed.count ? text.count : nil
    }

    /// Nil if they differ, true if they are the same, and false if they match only loosely.
    @inline(__always)
    private static func compare(_ typed: Glyphs, _ start: Int, _ text: Glyphs, _ offset: Int, count: Int) -> Bool? {
        var index = 0
        var isStrict = true
        while index < count {
            let wanted = typed[start &+ index]
            let stored = text[offset &+ index]
            if wanted != stored {
                guard wanted.mayMean(stored) else { return nil }
                isStrict = false
            }
            index &+= 1
        }
        return isStrict
    }
}
