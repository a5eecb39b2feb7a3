import IMEMeasurement
import IMEPolicy
import IMESupport
import IMETesting
import Testing

/// Latency, rows and failure all follow from the text. The latencies' fractions keep answers off the timers' instants.
private struct RandomBackend {
    let seed: UInt64
    private static let names = ["かき", "かきく", "かきくけ", "かく", "きく", "柿"]

    func answer(_ text: String) -> (latency: Double, rows: [String]?) {
        var random = SeededRandom(seed: seed, stream: ExactText(text).stableHash)
        let latency = Double(random.below(50) * 10) + Double(1 + random.below(997)) / 1000
        return (latency, random.chance(0.2) ? nil : Self.names.filter { $0.hasPrefix(text) })
    }
}

/// Every name with a few of all the options there are, of which the parser keeps those that apply.
private func randomPolicy(named name: String, using random: inout SeededRandom) throws -> Policy {
    let values = [
        "max-wait": ["150", "400"], "min-length": ["2"], "on": ["change", "commit"], "page": ["1", "3"],
        "responses": ["newest", "cancel", "cancel", "any"],
    ]
    var text = (try? Policy("\(name):1")) == nil ? name : "\(name):\(random.pick([0, 100, 250]))"
    for option in Policy.families.flatMap({ $0.optionNames }) where random.chance(0.35) {
        let longer = "\(text),\(option)=\(random.pick(values[option] ?? ["true", "true", "false"]))"
        if (try? Policy(longer)) != nil { text = longer }
    }
    return try Policy(text)
}

/// Few texts, so that they recur while their answers are still on the way.
private func randomMoments(using random: inout SeededRandom) -> [Moment] {
    var time = 0.0
    return (0..<14).map { _ in
        time += Double(random.pick([0, 50, 100, 100, 250, 700]))
        let text = random.pick(["", "か", "かｋ", "かき", "かきく", "柿"])
        return Moment(time: time, field: random.chance(0.75) ? FieldState(marked: text) : FieldState(before: text))
    }
}

@MainActor @Test(arguments: Policy.names)
func theDriverSendsAndShowsWhatReplayDoes(name: String) async throws {
    var random = SeededRandom(seed: 10, stream: ExactText(name).stableHash)
    for _ in 0..<40 {
        let policy = try randomPolicy(named: name, using: &random)
        let moments = randomMoments(using: &random)
        let backend = RandomBackend(seed: random.next())
        let narrowing = Narrowing<String>(
            covers: { $1.text.hasPrefix($0.text) },
            narrow: { rows, request in rows.filter { $0.hasPrefix(request.text) } })
        let replayed = try SingleSearch(moments: moments, narrowing: narrowing).replay(policy) {
            backend.answer($0.text)
        }

        var sent = [String]()
        var shown = [String]()
        let events = moments.map { Trace.Event(time: $0.time, .state($0.field, key: nil)) }
        var harness = Harness(corpus: Corpus(traces: [Trace(id: "a", events: events)]))
        harness.quietPeriod = .zero
        _ = try await harness.run { app in
            // The harness plays a box that shows no rows a second time.
            sent = []
            shown = []
            let start = app.clock.now
            func note(_ text: String) -> String {
                "\((moments[0].time + start.duration(to: app.clock.now).inMilliseconds).plain) \(text)"
            }
            let driver = SearchDriver<String>(policy: policy, clock: app.clock, narrowing: narrowing) { request in
                sent.append(note(request.text))
                let (latency, rows) = backend.answer(request.text)
                try await app.clock.sleep(for: .milliseconds(latency))
                guard let rows else { throw ServiceError("down") }
                return Array(rows.prefix(policy.plan.page ?? 10))
            } show: { request, rows in
                shown.append(note(request.text) + " \(rows)")
            }
            return SearchBox(edited: { driver.edited($0) }, rows: { [] })
        }
        #expect(sent == replayed.sent.map { "\($0.time.plain) \($0.request.text)" }, "\(policy)")
        #expect(shown == replayed.shown.map { "\($0.screen.time.plain) \($0.request.text) \($0.names)" }, "\(policy)")
    }
}
