import IMEMatching

/// Mozc's temporary Latin mode. A capital letter starts it, and a small letter after two capitals ends it.
struct LatinMode {
    private(set) var isOn = false
    /// Set by an address such as `http`: the mode then lasts through caret moves.
    private var isHeld = false
    private var capitalsInARow = 0
    /// Whether the next key is the first since the mode was set or the caret moved.
    private(set) var isFresh = true

    mutating func willType(_ key: Unicode.Scalar) {
        switch key {
        case "A"..."Z":
            if !isOn { set(true) }
            capitalsInARow += 1
        case "a"..."z" where capitalsInARow > 1 && isOn, "\u{80}"...:
            set(isHeld)
        default:
            capitalsInARow = 0
        }
    }

    /// Mozc takes a few words for Latin text as soon as their last key is typed.
    mutating func didType(in composition: inout Composition) {
        isFresh = false
        // The words below are short and end in one of these keys, so most keys need no look at the whole text.
        guard isOn == isHeld, composition.pieces.count <= 7, let last = composition.pieces.last?.chunk.keys.utf8.last,
            "edp.\\".utf8.contains(last)
        else { return }
        let keys = composition.keys
        let isDrive = keys.utf8.count == 3 && keys.hasSuffix(":\\") && keys.unicodeScalars.first?.isASCIILetter == true
        if isDrive || ["http", "www.", "\\\\"].contains(keys) {
            composition.showAsLatin()
            isHeld = true
            set(true)
        } else if ["google", "chrome", "android"].contains(keys) {
            composition.showAsLatin()
            set(isHeld)
        }
    }

    /// Between two characters of one kind, or at the end, typing goes on in their mode.
    mutating func follow(position: Int, in composition: Composition) {
        let left = composition.isLatin(at: position - 1)
        let isSurrounded = position > 0 && (position >= composition.length || left == composition.isLatin(at: position))
        set(isSurrounded ? left : isHeld)
    }

    mutating func revert() { set(isHeld) }

    private mutating func set(_ isOn: Bool) {
        self.isOn = isOn
        capitalsInARow = 0
        isFresh = true
    }
}
