/// How well a row matches, best first.
enum Tier: UInt8, Comparable, CaseIterable {
    case exact, prefix, substring
    /// By a modifier still to come, by kanji then kana, or by Latin typed with the IME on.
    case loosePrefix, loose
    /// By another spelling, or by romaji. A whole match is `shortened` if it leaves out long vowels.
    case respelledWhole, shortenedWhole, respelledPrefix, respelled

    enum Place { case whole, start, anywhere }

    var place: Place {
        switch self {
        case .exact, .respelledWhole, .shortenedWhole: .whole
        case .prefix, .loosePrefix, .respelledPrefix: .start
        case .substring, .loose, .respelled: .anywhere
        }
    }

    /// The tier of a match of the same kind that is neither whole nor at the start.
    var anywhere: Tier { self > .loose ? .respelled : self > .substring ? .loose : .substring }

    static func < (left: Tier, right: Tier) -> Bool { left.rawValue < right.rawValue }
}

extension Tier? {
    @inline(__always)
    mutating func improve(to tier: Tier?) {
        if let tier, map({ tier < $0 }) ?? true { self = tier }
    }
}
