/// How kana relate on a phone's 12 keys. The keyboards follow it, and the `ime` matcher anticipates it.
package enum KanaKeypad {
    /// What repeated taps on each key walk through.
    package static let toggleRows: [[Unicode.Scalar]] = [
        "あいうえおぁぃぅぇぉ", "かきくけこ", "さしすせそ", "たちつてとっ", "なにぬねの", "はひふへほ", "まみむめも", "やゆよゃゅょ", "らりるれろ", "わをんゎー",
    ].map { Array($0.unicodeScalars) }

    /// What the modifier key walks through, from the plain kana.
    package static let modifierCycles: [[Unicode.Scalar]] = """
        あぁ いぃ うぅゔ えぇ おぉ かが きぎ くぐ けげ こご さざ しじ すず せぜ そぞ ただ ちぢ つっづ てで とど \
        はばぱ ひびぴ ふぶぷ へべぺ ほぼぽ やゃ ゆゅ よょ わゎ
        """.split(separator: " ").map { Array($0.unicodeScalars) }

    package static func modifierCycle(of kana: Unicode.Scalar) -> [Unicode.Scalar]? {
        modifierCycles.first { $0.contains(kana) }
    }

    package static func toggleRow(of kana: Unicode.Scalar) -> [Unicode.Scalar]? {
        toggleRows.first { $0.contains(kana) }
    }
}
