import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport
import IMESystem

/// Finds the keys that type a reading.
package struct Speller: Sendable {
    /// One typist's way of spelling.
    package struct Habits {
        var usesHepburn = false
        var typesSingleN = false
        var usesLForSmallKana = false
        /// Any spelling that the table has, picked afresh each time.
        package var isErratic = false

        package init(using random: inout SeededRandom) {
            usesHepburn = random.chance(0.5)
            typesSingleN = random.chance(0.4)
            usesLForSmallKana = random.chance(0.5)
        }
    }

    private let table: RomajiTable
    private var spellings: [String: [String]] = [:]

    private static let hepburn: Set = [
        "shi", "chi", "tsu", "fu", "ji", "sha", "shu", "sho", "cha", "chu", "cho", "ja", "ju", "jo",
    ]
    private static let kunrei: Set = [
        "si", "ti", "tu", "hu", "zi", "sya", "syu", "syo", "tya", "tyu", "tyo", "zya", "zyu", "zyo",
    ]

    package init(table: RomajiTable) {
        self.table = table
        for rule in table.rules where rule.pending.isEmpty && table.entry(for: rule.keys)?.mayContinue == false {
            spellings[rule.kana.folded, default: []].append(rule.keys)
        }
    }

    /// The keys in groups, after each of which nothing is pending. Nil if the keyboard cannot type the reading.
    package func syllables(for reading: String, on keyboard: Keyboard, habits: Habits, using random: inout SeededRandom)
        -> [[Key]]?
    {
        let scalars = Array(reading.unicodeScalars)
        let groups: [[Key]?] =
            switch keyboard {
            case .romaji:
                romaji(for: scalars, habits: habits, using: &random).map { $0?.unicodeScalars.map(Key.character) }
            case .direct: scalars.map { [$0 == " " ? .control(.space) : .character($0)] }
            case .flick: scalars.map { Self.modified($0) { [.character($0)] } }
            case .toggle: scalars.map { Self.taps(for: $0) ?? Self.modified($0, plain: Self.taps) }
            case .jisKana: scalars.map(Self.jisKeys)
            }
        return groups.contains(nil) ? nil : groups.compactMap { $0 }
    }

    private func romaji(for scalars: [Unicode.Scalar], habits: Habits, using random: inout SeededRandom) -> [String?] {
        var groups: [(kana: String, keys: String?)] = []
        var rest = scalars[...]
        while let first = rest.first {
            let longest = habits.isErratic && random.chance(0.2) ? 1 : 3
            let kana =
                (1...longest).reversed().map { String(scalars: rest.prefix($0)) }.first { spellings[$0] != nil }
                ?? String(first)
            // After a digit, the key for ー types a dash.
            let isOwnKey = first.isASCII && (table.entry(for: kana) == nil || first == "-")
            let choices = spellings[kana] ?? (isOwnKey ? [kana] : [])
            let habitual = choices.min { Self.reluctance(to: $0, habits) < Self.reluctance(to: $1, habits) }
            groups.append((kana, habits.isErratic && !choices.isEmpty ? random.pick(choices) : habitual))
            rest = rest.dropFirst(kana.unicodeScalars.count)
        }
        // Where the table allows it, っ is typed by doubling the next key, and ん by a single n before it.
        for index in groups.indices.dropLast().reversed() {
            guard let next = groups[index + 1].keys else { continue }
            let lead =
                switch groups[index].kana {
                case "っ": String(next.prefix(1))
                case "ん" where habits.typesSingleN: "n"
                default: ""
                }
            let kana = groups[index].kana + groups[index + 1].kana
            if !lead.isEmpty, table.transliterate(lead + next).folded == kana {
                groups.replaceSubrange(index...index + 1, with: [(kana, lead + next)])
            }
        }
        return groups.map(\.keys)
    }

    private static func reluctance(to keys: String, _ habits: Habits) -> Int {
        if (habits.usesHepburn ? hepburn : kunrei).contains(keys) || keys == "nn" { return 0 }
        let isRare =
            ["c", "q", habits.usesLForSmallKana ? "x" : "l"].contains(where: keys.hasPrefix) || keys.contains("'")
        return keys.count * 2 + (isRare ? 1 : 0)
    }

    private static func modified(_ kana: Unicode.Scalar, plain: (Unicode.Scalar) -> [Key]?) -> [Key]? {
        guard let cycle = KanaKeypad.modifierCycle(of: kana), let presses = cycle.firstIndex(of: kana) else {
            return plain(kana)
        }
        return plain(cycle[0]).map { $0 + repeatElement(.control(.modifier), count: presses) }
    }

    private static func taps(for kana: Unicode.Scalar) -> [Key]? {
        guard let row = KanaKeypad.toggleRow(of: kana), let index = row.firstIndex(of: kana) else { return nil }
        return Array(repeating: .character(row[0]), count: index + 1)
    }

    private static func jisKeys(for kana: Unicode.Scalar) -> [Key]? {
        func key(_ kana: Unicode.Scalar) -> [Key]? {
            Keyboard.jisKanaLayout.first { $0.kana == kana }.map { [.character($0.key)] }
        }
        if let own = key(kana) { return own }
        guard let cycle = KanaKeypad.modifierCycle(of: kana), kana != "ゎ", let plain = key(cycle[0]),
            let mark = key("ぱぴぷぺぽ".unicodeScalars.contains(kana) ? "゜" : "゛")
        else { return nil }
        return plain + mark
    }
}
