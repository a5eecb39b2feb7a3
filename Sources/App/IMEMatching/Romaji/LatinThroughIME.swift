import IMEPolicy

extension RomajiTable {
    /// What a Latin name can turn into when the IME is left on: in small letters with or without its spaces, and as
    /// written, where a capital starts Mozc's Latin mode. iPhone gives いpほね and いphone.
    func formsTypedWithIMEOn(_ name: String) -> [String] {
        let plain = name.folded.mappingScalars(\.withoutAccent)
        let forms = [transliterate(plain), transliterate(plain.readingKey), typingCapitals(in: name)]
        return Array(([name] + forms).map(\.readingKey).withoutRepeats.dropFirst())
    }

    private func typingCapitals(in name: String) -> String {
        var shown = ""
        var keys = ""
        var isLatin = false
        var capitalsInARow = 0
        for scalar in name.nfc.halfWidthASCII.unicodeScalars.map(\.withoutAccent) {
            let isCapital = ("A"..."Z").contains(scalar)
            isLatin = isCapital || (isLatin && !(capitalsInARow > 1 && scalar.isASCIILetter))
            capitalsInARow = isCapital ? capitalsInARow + 1 : 0
            guard isLatin else {
                keys.unicodeScalars.append(scalar)
                continue
            }
            shown += transliterate(keys).fullWidth + String(scalar)
            keys = ""
        }
        return (shown + transliterate(keys)).settlingNBeforeCapitals
    }
}

extension String {
    /// A capital leaves a pending ｎ stranded: `bitaminC` shows びたみｎC, and means びたみんC.
    var settlingNBeforeCapitals: String {
        guard utf8.contains(where: { (0x41...0x5A).contains($0) }) else { return self }
        let scalars = unicodeScalars
        return String(
            scalars: zip(scalars, Array(scalars.dropFirst()) + [" "]).map {
                $0 == "ｎ" && ("A"..."Z").contains($1) ? "ん" : $0
            })
    }
}
