extension Unicode.Scalar {
    /// e for é, and o for ō. It knows the small letters of Latin-1 and Latin Extended-A.
    package var withoutAccent: Unicode.Scalar {
        (0xE0...0x17F).contains(value) ? Self.plainLetters[self] ?? self : self
    }

    /// Found by trying what each letter and accent compose into.
    private static let plainLetters: [Unicode.Scalar: Unicode.Scalar] = {
        var letters: [Unicode.Scalar: Unicode.Scalar] = [:]
        for letter in "abcdefghijklmnopqrstuvwxyz".unicodeScalars {
            for accent in (0x300...0x328).compactMap(Unicode.Scalar.init) {
                let composed = String(scalars: [letter, accent]).nfc.unicodeScalars
                if composed.count == 1, let accented = composed.first { letters[accented] = letter }
            }
        }
        return letters
    }()
}
