import IMEMatching
import IMEPolicy

/// Encodings whose bytes are often valid EUC-JP or CP932 too, where they read as a jumble of kanji.
enum ForeignEncoding: String, CaseIterable {
    case chinese = "gbk"
    case korean = "euc-kr"

    var description: String {
        switch self {
        case .chinese: "GBK, the encoding of Chinese Windows"
        case .korean: "EUC-KR, the encoding of Korean Windows"
        }
    }

    /// Finds the one in which the bytes make far commoner characters than they do in `japanese`, if there is one.
    init?(_ bytes: [UInt8], ratherThan japanese: String?) {
        let end = bytes.count <= 1 << 14 ? nil : bytes.prefix(1 << 14).lastIndex { $0 < 0x30 }
        let sample = Array(bytes.prefix(end ?? 1 << 14))
        let ratings = Self.allCases.compactMap { foreign in
            Self.rarity(of: sample, in: foreign == .korean ? "cp949" : foreign.rawValue, foreign: foreign).map {
                (foreign, $0)
            }
        }
        guard let (foreign, rating) = ratings.min(by: { $0.1.bits < $1.1.bits }) else { return nil }
        let toBeat =
            japanese.map { Self.rarity(of: sample, in: $0, foreign: nil)?.bits } ?? rating.bitsIfAllWereFair + 6
        // Japanese is far likelier to begin with, and a list of rare kanji must still pass.
        guard let toBeat, toBeat - rating.bits > max(6, 1.2 * rating.ideographs) else { return nil }
        self = foreign
    }

    private struct Rarity {
        var bits = 0.0
        var ideographs = 0.0
        /// What it would be if no ideograph were either common or rare.
        var bitsIfAllWereFair = 0.0
    }

    /// Roughly how many bits it takes to write the text, if common characters take fewer.
    private static func rarity(of bytes: [UInt8], in encoding: String, foreign: Self?) -> Rarity? {
        guard case .decoded(let text) = Decoding(bytes, from: encoding) else { return nil }
        let common = 10.0
        let fair = 14.0
        let rare = 17.0
        var rarity = Rarity()
        var previous = Unicode.Scalar(0x20 as UInt8)
        for scalar in String(decoding: text, as: UTF8.self).unicodeScalars {
            defer { previous = scalar }
            if scalar.isASCII { continue }
            let isIdeograph = scalar.isKanji || ("가"..."힣").contains(scalar)
            let bits: Double
            if ("｡"..."ﾟ").contains(scalar) {
                bits = scalar.canFollowInHalfWidth(previous) ? 5.5 : 12
            } else if !isIdeograph {
                bits = scalar.isKana || scalar.isEverydayJapanese ? 7 : rare
            } else if CommonCharacters.japanese.contains(scalar) || foreign?.common.contains(scalar) == true {
                bits = scalar.isKanji ? common : common - 1
            } else {
                bits = scalar.isLevelOneKanji || foreign?.levelOne.contains(scalar) == true ? fair : rare
            }
            rarity.bits += bits
            rarity.bitsIfAllWereFair += isIdeograph ? fair : min(bits, fair)
            if isIdeograph { rarity.ideographs += 1 }
        }
        return rarity
    }

    private var common: Set<Unicode.Scalar> { self == .chinese ? CommonCharacters.chinese : CommonCharacters.korean }
    private var levelOne: Set<Unicode.Scalar> { self == .chinese ? Self.levelOneHanzi : Self.levelOneHangul }

    private static let levelOneHanzi = Set(levelOneOf: "gbk", count: 3755)
    private static let levelOneHangul = Set(levelOneOf: "euc-kr", count: 2350)
}

extension Set<Unicode.Scalar> {
    /// Each national standard puts the characters in general use first, from the code B0A1 on.
    init(levelOneOf encoding: String, count: Int) {
        let codes = (0..<count).flatMap { index -> [UInt8] in
            let (row, cell) = index.quotientAndRemainder(dividingBy: 94)
            return [0xB0 + UInt8(row), 0xA1 + UInt8(cell)]
        }
        self.init()
        if case .decoded(let text) = Decoding(codes, from: encoding) {
            formUnion(String(decoding: text, as: UTF8.self).unicodeScalars)
        }
    }
}
