import IMEAudit
import IMEMeasurement
import IMEPolicy
import IMESupport

/// Where a page's field and rows are, and which clock it can be measured on.
package struct Survey: Sendable {
    package let input: String
    /// Nil if nothing in the page followed the typing.
    package let rows: String?
    package let rowName: String?
    /// Whether they were found unaided.
    package let foundInput: Bool
    package let foundRows: Bool
    package let clock: PageClock
    /// Why the virtual clock was given up; nil if it was not, or was never asked for.
    package let wallClockReason: String?
    /// How long the page computes for a key, if that is enough to matter. The virtual clock counts it as no time.
    package let computingTime: Double?
}

/// Three telling states of one search: the first kana, the last marked text, and the end.
struct Sample: Sendable {
    let states: [FieldState]

    init?(_ moments: [Moment]) {
        let fields = moments.map(\.field).filter { !$0.text.isEmpty }
        guard let last = fields.last else { return nil }
        let first = fields.first { !("ａ"..."ｚ").contains($0.text.unicodeScalars.last ?? "ａ") }
        let picked = [first, fields.last(where: \.isComposing), last].compactMap { $0 }
        states = picked.indices.filter { $0 == 0 || picked[$0] != picked[$0 - 1] }.map { picked[$0] }
    }

    var text: String { states.last?.text ?? "" }

    /// No Enter is pressed, so whatever the page sends for it is safe to send.
    static let key = "k"

    var steps: [Probe.Step] { states.map { Probe.Step(time: 0, input: .key, key: Self.key, field: $0) } }
}

extension Site {
    private static let samplesTried = 12

    /// Call it once, before any other visit. `targets` are names of rows, which show where in a row its name is.
    package func survey(typing traces: [[Moment]], targets: [String] = []) throws -> Survey {
        let given = settings
        var samples = Array(traces.lazy.compactMap(Sample.init).prefix(Self.samplesTried))
        if given.rows == nil {
            let found = try findRows(typing: samples, targets: targets).first
            knowledge.with {
                $0.settings.rows = found?.rows
                $0.settings.rowName = given.rowName ?? found?.rowName
            }
        }
        let fruitful = try samplesThatShowRows(samples)
        if fruitful.isEmpty, let rows = given.rows, !samples.isEmpty {
            let likely = try findRows(typing: samples, targets: targets)
            if !likely.isEmpty, try !showsRowsOnTheWallClock(samples[0]) {
                throw missingRows(rows, likely: likely.map(\.rows))
            }
        }
        samples = fruitful.isEmpty ? samples : fruitful
        let check = clock == .virtual ? try CrossCheck(self, samples: Array(samples.prefix(3))) : nil
        if check?.disagreement != nil { knowledge.with { $0.clock = .wall } }
        return Survey(
            input: settings.input ?? "", rows: settings.rows, rowName: settings.rowName, foundInput: given.input == nil,
            foundRows: given.rows == nil && settings.rows != nil, clock: clock,
            wallClockReason: check?.disagreement,
            computingTime: clock == .virtual ? check?.computingTime : nil)
    }

    func missingRows(_ rows: String, likely: [String]) -> InputError {
        let name = settings.rowName.map { " with \(quoted($0)) in it" } ?? ""
        let hint = Page.hint("the likely ones are", .array(likely.prefix(4).map(JSON.string)))
        return InputError(
            "no row that is shown matches \(quoted(rows))\(name) during the typing\(hint)",
            settings: ["rows"] + (name.isEmpty ? [] : ["rowName"]))
    }

    /// Up to three. It also learns where the page's searches go, and whether typing makes it load code.
    private func samplesThatShowRows(_ samples: [Sample]) throws -> [Sample] {
        try visit { page in
            var fruitful: [Sample] = []
            let codeRequests = page.traffic.codeRequests
            for sample in samples.prefix(settings.rows == nil ? 1 : clock == .wall ? 4 : samples.count) {
                var showsRows = false
                for state in sample.states + [FieldState()] {
                    try page.typeAndWait(state)
                    if !showsRows { showsRows = try page.ask("rowNames").array?.isEmpty == false }
                }
                if showsRows { fruitful.append(sample) }
                if fruitful.count == (clock == .wall ? 1 : 3) { break }
            }
            let endpoints = try page.evaluate("[...__imesim.requests.endpoints]").array ?? []
            knowledge.with { known in
                known.endpoints.formUnion(endpoints.compactMap(\.string))
                known.importsLate = page.traffic.codeRequests > codeRequests
            }
            return fruitful
        }
    }

    private func showsRowsOnTheWallClock(_ sample: Sample) throws -> Bool {
        try visit(VisitOptions(clock: .wall)) { page in
            for state in sample.states { try page.typeAndWait(state) }
            return try page.log().showsRows
        }
    }

    /// The likeliest first. The virtual clock is quicker, but a page may escape it.
    private func findRows(typing samples: [Sample], targets: [String]) throws -> [(rows: String, rowName: String?)] {
        for clock in samples.isEmpty ? [] : [PageClock.virtual, .wall] {

            let tried = Array(samples.prefix(clock == .virtual ? samples.count : 1))
            let found = try visit(VisitOptions(clock: clock)) {
                try $0.rowCandidates(typing: tried, targets: targets + samples.map(\.text))
            }
            if !found.isEmpty { return found.map { ($0["rows"]?.string ?? "", $0["rowName"]?.string) } }
        }
        return []
    }
}

extension Page {
    fileprivate func typeAndWait(_ state: FieldState) throws {
        try type(state, key: Sample.key)
        try finish(quiet: clock == .virtual ? 1500 : 600, longest: 3000)
    }

    fileprivate func rowCandidates(typing samples: [Sample], targets: [String]) throws -> [JSON] {
        func look(after typed: String?, isNonsense: Bool = false) throws {
            try ask("rowFinder.look", JSON(typed), .array(targets.prefix(200).map(JSON.string)), .bool(isNonsense))
        }
        // Looks before any typing show what changes by itself.
        for time in clock == .virtual ? [0.0, 1500, 4500, 11_000] : [0, 1100] {
            try advance(to: time)
            try look(after: nil)
        }
        for (index, sample) in samples.enumerated() {
            // One committed letter finds many rows, even in a page that waits for the commit.
            let letter = FieldState(before: String(sample.text.prefix(1)))
            for state in sample.states + (clock == .virtual ? [letter] : []) {
                try typeAndWait(state)
                try look(after: state.text)
            }
            try type(FieldState(), key: "Backspace")
            if index > 0, try ask("rowFinder.candidates").array?.first?["isSure"]?.bool == true { break }
        }
        let nonsense = FieldState(before: "ゑゐゑゐ")
        try typeAndWait(nonsense)
        try look(after: nonsense.text, isNonsense: true)
        return try ask("rowFinder.candidates").array ?? []
    }
}
