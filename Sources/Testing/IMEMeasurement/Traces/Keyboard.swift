/// What the keys of a script or a trace stand for.
#if hasAttribute(nonexhaustive)
    @nonexhaustive
#endif
public enum Keyboard: String, CaseIterable, Sendable {
    /// A key is a Latin letter, and the IME turns letters into kana.
    case romaji
    /// A key is the kana flicked, and `{Modifier}` cycles the last one.
    case flick
    /// A key is the first kana of a row, or its digit, tapped until the wanted kana shows.
    case toggle
    /// A key is the character printed on it on a JIS keyboard, where `t@` gives が.
    case jisKana = "jis-kana"
    /// Latin letters with the IME off.
    case direct

    /// ASCII has nothing for Shift+0, so を is on `~`, as it is under X11.
    package static let jisKanaLayout: [(key: Unicode.Scalar, kana: Unicode.Scalar)] = [
        ("1234567890-^|", "ぬふあうえおやゆよわほへー"), ("qwertyuiop@[", "たていすかんなにらせ゛゜"),
        ("asdfghjkl;:]", "ちとしはきくまのりれけむ"), ("zxcvbnm,./\\", "つさそひこみもねるめろ"),
        ("#E$%&'()Z~<>?{}¥_", "ぁぃぅぇぉゃゅょっを、。・「」ーろ"),
    ].flatMap { zip($0.unicodeScalars, $1.unicodeScalars) }.map { $0 }
}
