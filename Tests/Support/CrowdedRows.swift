import IMEPolicy
import IMESupport

/// Seeded rows and texts from few characters, so that they meet often, in every tier and by every kind of spelling.
package struct CrowdedRows {
    private var random: SeededRandom

    package init(seed: UInt64) { random = SeededRandom(seed: seed) }

    private static let kanji = "東 高 髙 崎 﨑 𠮷 吉 三 十 二 3 12 ヶ ケ が か ㈱ 株式会社 ☆ - サーバ サーバー ヴァ ｶﾞ ka Ne é + . Ⅱ Ⅲ I カキー カキ トーキー"
    private static let kana = "か が き っ つ づ ず ん な ょ と う お い ー ば ゔ ぁ さーば 、 ゞ"
    private static let letters = "k a t o u n n y z h m b v sa ka to ba - w ｋ ｎ ｚ ｄ ｖ N"

    package mutating func row() -> (name: String, reading: String) {
        (text(from: Self.kanji, upTo: 4), random.below(8) == 0 ? "" : text(from: Self.kana, upTo: 6))
    }

    package mutating func rows(_ count: Int) -> [(name: String, reading: String)] { (0..<count).map { _ in row() } }

    /// Kana, romaji, a name, kanji and kana in turn, or two words; any of them may end in a pending letter.
    package mutating func query() -> String {
        let start =
            switch random.below(8) {
            case 0, 1: text(from: Self.kana, upTo: 3)
            case 2: text(from: Self.letters, upTo: 4)
            case 3: text(from: Self.kanji, upTo: 2)
            case 4: text(from: Self.kanji, upTo: 1) + text(from: Self.kana, upTo: 4)
            case 5: text(from: Self.kana, upTo: 2) + text(from: Self.kanji, upTo: 1)
            case 6: (0..<3).map { text(from: $0 == 1 ? Self.kana : Self.kanji + " " + Self.kana, upTo: 1) }.joined()
            default: text(from: Self.kanji + " " + Self.kana, upTo: 1) + "　" + text(from: Self.kana, upTo: 2)
            }
        return start + (random.below(4) == 0 ? text(from: Self.letters, upTo: 1) : "")
    }

    /// What the field might hold one key later.
    package mutating func continuation(of start: String) -> String {
        let pieces = random.pick([Self.kanji, Self.kana, Self.kana, Self.letters])
        return start.dropLast(random.below(4) / 3) + text(from: pieces, upTo: 1)
    }

    private mutating func text(from pieces: String, upTo count: Int) -> String {
        let pieces = pieces.split(separator: " ")
        return (0...random.below(count)).map { _ in random.pick(pieces) }.joined()
    }
}
