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

package struct FirstLook: Sendable {
    let given: PageSettings
    /// Those that show rows, or else one.
    let samples: [Sample]
    let targets: [String]
}

package struct WallCheck: Sendable {
    /// Rows that only the wall clock shows.
    var rows: (rows: String, rowName: String?)?
    var clocks: CrossCheck?

    package var changesTheSurvey: Bool { rows != nil || clocks?.disagreement != nil }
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
        let first = try firstLook(typing: traces, targets: targets)
        return try survey(after: first, check: checkOnTheWallClock(first))
    }

    /// The part of a survey that takes no waiting. Other visits may follow it, but they are void if the check on the
    /// wall clock then `changesTheSurvey`.
    package func firstLook(typing traces: [[Moment]], targets: [String]) throws -> FirstLook {
        let given = settings
        let samples = Array(traces.lazy.compactMap(Sample.init).prefix(Self.samplesTried))
        if given.rows == nil { adopt(try findRows(typing: samples, targets: targets, on: .virtual).first) }
        let fruitful = try samplesThatShowRows(samples)
        if fruitful.isEmpty, let rows = given.rows, !samples.isEmpty {
            let likely = try findRows(typing: samples, targets: targets, on: .virtual)
            if !likely.isEmpty, try !showsRowsOnTheWallClock(samples[0]) {
                throw missingRows(rows, likely: likely.map(\.rows))
            }
        }
        return FirstLook(
            given: given, samples: fruitful.isEmpty ? Array(samples.prefix(1)) : fruitful, targets: targets)
    }

    /// Looks for what escapes the virtual clock. It changes nothing, so other visits may go on beside it.
    package func checkOnTheWallClock(_ first: FirstLook, samples: Int = 3) throws -> WallCheck {
        let parts = try [true, false].parallelMap(waitingThreads: 2) { looksForRows in
            guard looksForRows else {
                return WallCheck(
                    clocks: clock == .virtual
                        ? try CrossCheck(self, samples: Array(first.samples.prefix(samples))) : nil)
            }
            return WallCheck(
                rows: settings.rows == nil
                    ? try findRows(typing: first.samples, targets: first.targets, on: .wall).first : nil)
        }
        return WallCheck(rows: parts[0].rows, clocks: parts[1].clocks)
    }

    /// Takes up what the check found.
    package func survey(after first: FirstLook, check: WallCheck) throws -> Survey {
        var clocks = check.clocks
        if let rows = check.rows {
            adopt(rows)
            clocks = clock == .virtual ? try CrossCheck(self, samples: first.samples) : nil
        }
        if clocks?.disagreement != nil { knowledge.with { $0.clock = .wall } }
        return Survey(
            input: settings.input ?? "", rows: settings.rows, rowName: settings.rowName,
            foundInput: first.given.input == nil,
            foundRows: first.given.rows == nil && settings.rows != nil, clock: clock,
            wallClockReason: clocks?.disagreement,
            computingTime: clock == .virtual ? clocks?.computingTime : nil)
    }

    private func adopt(_ found: (rows: String, rowName: String?)?) {
        knowledge.with { known in
            known.settings.rows = found?.rows
            known.settings.rowName = known.settings.rowName ?? found?.rowName
        }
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

    /// The likeliest first.
    private func findRows(typing samples: [Sample], targets: [String], on clock: PageClock) throws -> [(
        rows: String, rowName: String?
    )] {
        guard !samples.isEmpty else { return [] }
        let found = try visit(VisitOptions(clock: clock)) {
            try $0.rowCandidates(
                typing: clock == .virtual ? samples : [samples[0]], targets: targets + samples.map(\.text))
        }
        return found.map { ($0["rows"]?.string ?? "", $0["rowName"]?.string) }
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
            try clear()
            if index > 0, try ask("rowFinder.candidates").array?.first?["isSure"]?.bool == true { break }
        }
        let nonsense = FieldState(before: "ゑゐゑゐ")
        try typeAndWait(nonsense)
        try look(after: nonsense.text, isNonsense: true)
        return try ask("rowFinder.candidates").array ?? []
    }
}
