import IMECatalog
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// Makes seeded traces that each end with an intended text in the field.
package struct Synthesizer: Sendable {
    /// Something that people search for.
    package struct Intent: Sendable {
        let word: Word
        let lacksSmallKana: Bool
        let target: String?
        package let weight: Double
        /// Whether the same weight ranks its row, so that the likeliest searches are also the easiest.
        package let isRankedByWeight: Bool
    }

    let settings: TypingSettings
    let speller: Speller
    package var timing = Timing()
    /// The chance of a slip at each key. The default makes Backspace about 6% of presses, as in the timing's source.
    package var slipRate = 0.055
    /// The chance that the built-in IME offers other words before the wanted one. Nil estimates it from the intents.
    package var missRate: Double?

    /// Another typist may manage what one could not, but not after this many have failed in a row.
    private static let triesForOneText = 10

    package init(settings: TypingSettings) {
        self.settings = settings
        speller = Speller(table: settings.table)
    }

    /// A catalog's rows, or with `queries` a list of real queries, which have a target if the log gives one or they name a row.
    package static func intents(in catalog: Catalog, queries: Catalog? = nil) -> [Intent] {
        let source = queries ?? catalog
        let rows = queries == nil ? [:] : Dictionary(zip(catalog.names, 0...)) { first, _ in first }
        let sourceLacksSmallKana = SmallKana.areLacking(in: source)
        let catalogLacksSmallKana = queries != nil && SmallKana.areLacking(in: catalog)
        let isRankedByWeight = queries == nil && catalog.weights != nil && catalog.weights == catalog.drawWeights
        return (0..<source.count).map { position in
            let name = source.names[position]
            let hasOwnReading = !source.readings[position].isEmpty
            // A query without a reading borrows that of the row which it names.
            let borrowed = hasOwnReading ? nil : rows[name].map(catalog.typedForm)
            let loggedTarget = source.targets.map { $0[position] }.flatMap { $0.isEmpty ? nil : $0 }
            let namesRow = queries == nil || rows[name] != nil
            return Intent(
                word: Word(reading: borrowed ?? source.typedForm(at: position), text: name),
                lacksSmallKana: borrowed != nil ? catalogLacksSmallKana : sourceLacksSmallKana && hasOwnReading,
                target: loggedTarget ?? (namesRow ? name : nil),
                weight: source.drawWeights?[position] ?? 1,
                isRankedByWeight: isRankedByWeight)
        }
    }

    /// `untypeable` lists the texts that were drawn and could not be typed; others were drawn in their place.
    package func traces(
        for intents: [Intent], count: Int, seed: UInt64, progress: (Int) -> Void = { _ in }
    ) throws -> (traces: [Trace], untypeable: [String]) {
        var total = 0.0
        let cumulative = intents.map { intent in
            total += min(max(intent.weight, 0), 1e100)
            return total
        }
        guard total > 0 else { throw InputError("there is nothing to type: every weight or count is 0") }
        let field = try TypingField(settings)
        var traces = [Trace]()
        var untypeable = Set<String>()
        var failuresInARow = 0
        var draws = SeededRandom(seed: seed)
        var failures = [Int: Int]()
        let rivals = Rivals(
            missRate: missRate ?? Rivals.missRate(among: intents.lazy.map(\.word)), converter: settings.converter)
        while traces.count < count {
            let point = draws.fraction() * total
            let position = min(cumulative.partitionPoint { $0 > point }, intents.count - 1)
            let intent = intents[position]
            let random = SeededRandom(seed: draws.next())
            guard failures[position, default: 0] < Self.triesForOneText,
                let trace = try type(intent, on: field, rivals: rivals, id: "t\(traces.count + 1)", random: random)
            else {
                failures[position, default: 0] += 1
                untypeable.insert(intent.word.text)
                failuresInARow += 1
                if failuresInARow < 1000 { continue }
                throw InputError(
                    "cannot type \(quoted(intent.word.text)) or the others tried on the \(settings.keyboard.rawValue) keyboard; "
                        + (settings.keyboard == .direct ? "it types only Latin names" : "they need readings in kana"))
            }
            traces.append(trace)
            failures[position] = nil
            failuresInARow = 0
            progress(traces.count)
        }
        return (traces, untypeable.sorted())
    }

    private func type(_ intent: Intent, on field: TypingField, rivals: Rivals, id: String, random: SeededRandom) throws
        -> Trace?
    {
        var random = random
        guard intent.word.isShortEnoughToType else { return nil }
        let names = TypedName.all(
            name: intent.word.text, reading: intent.word.reading, lacksSmallKana: intent.lacksSmallKana)
        let name = names.count > 1 ? random.pick(names) : names[0]
        // A Latin name without a kana reading is typed with the IME off.
        let isLatin = name.text.unicodeScalars.allSatisfy { (" "..."\u{24F}").contains($0) }
        let keyboard =
            isLatin && !intent.word.reading.unicodeScalars.contains(where: \.isKana) ? .direct : settings.keyboard
        guard keyboard == .direct ? isLatin : !name.word.reading.hasKanji else { return nil }
        let ways = keyboard == .direct ? [[.word(Word(reading: name.text, text: name.text))]] : name.ways
        for parts in ways {
            var typist = SyntheticTypist(field: field, keyboard: keyboard, synthesizer: self, random: random)
            guard try typist.type(parts, rivals: settings.engine == .builtIn ? rivals : nil), !typist.events.isEmpty
            else { continue }
            var trace = Trace(
                id: id, target: intent.target, origin: .synthetic, keyboard: keyboard, events: typist.events)
            trace.offered = typist.offered
            return trace
        }
        return nil
    }
}

extension Corpus {
    /// Seeded searches for a catalog's rows, typed in romaji by a modelled average typist.
    public init(synthesizing count: Int, from catalog: Catalog, seed: UInt64 = 1) throws {
        var settings = TypingSettings()
        settings.convert(using: [catalog])
        self.init(
            traces: try Synthesizer(settings: settings).traces(
                for: Synthesizer.intents(in: catalog), count: count, seed: seed
            ).traces)
    }
}
