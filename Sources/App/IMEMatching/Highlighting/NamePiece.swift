import IMEPolicy

/// A part of a name, with the part of the reading that belongs to it.
struct NamePiece {
    let name: Substring
    var reading = ""

    /// Ways to divide a name, the finest first: into characters without a reading, along each reading, and not at all.
    static func divisions(of name: String, reading: String) -> [[NamePiece]] {
        let characters = name.indices.map { NamePiece(name: name[$0...$0]) }
        let aligned = Readings.split(reading, name: name).compactMap { align(characters, with: $0) }
        return [characters] + aligned + [[NamePiece(name: name[...], reading: reading)]]
    }

    /// The name's kana are found in the reading, and what lies between them reads what lies between them in the name:
    /// 新宿 しんじゅく, の の, 喫茶店 きっさてん. Nil if they are not there.
    private static func align(_ characters: [NamePiece], with reading: String) -> [NamePiece]? {
        let folded = characters.map { Array(String($0.name).folded.unicodeScalars) }
        var sounds = reading.folded.unicodeScalars.map { $0.isWordGap ? " " : $0 }
        // Gaps help too, where both have the same ones.
        let keepsGaps = folded.count { $0.first?.isWordGap == true } == sounds.count(where: \.isWordGap)
        if !keepsGaps { sounds.removeAll(where: \.isWordGap) }
        let anchors = folded.map { anchor($0, keepsGaps: keepsGaps) }

        var pieces: [NamePiece] = []
        var index = 0
        var read = 0
        while index < characters.count {
            let start = anchors[index...].firstIndex { $0 != nil } ?? anchors.count
            let end = anchors[start...].firstIndex(of: nil) ?? anchors.count
            let latest = start == index ? read : sounds.count
            var earliest = read + folded[index..<start].joined().count(where: \.isKanji)
            if end == anchors.count { earliest = max(earliest, sounds.count - (end - start)) }
            let place = stride(from: earliest, through: latest, by: 1).first { place in
                sounds[place...].starts(with: anchors[start..<end]) { Glyph(folded: $0).plain == $1 }
            }
            guard let place else { return nil }
            if start > index {
                let name = characters[index].name.base[
                    characters[index].name.startIndex..<characters[start - 1].name.endIndex]
                pieces.append(NamePiece(name: name, reading: String(scalars: sounds[read..<place])))
            }
            pieces += zip(characters[start..<end], sounds[place...]).map {
                NamePiece(name: $0.name, reading: String($1))
            }
            index = end
            read = place + end - start
        }
        return pieces
    }

    /// The plain glyph by which a character stands in the reading. Small ヵ and ヶ are read as something else.
    private static func anchor(_ folded: [Unicode.Scalar], keepsGaps: Bool) -> UInt32? {
        guard folded.count == 1, let scalar = folded.first else { return nil }
        if scalar.isWordGap { return keepsGaps ? 0x20 : nil }
        return ("ぁ"..."ゔ").contains(scalar) || scalar == "ー" ? Glyph(folded: scalar).plain : nil
    }
}
