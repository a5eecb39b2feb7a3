import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport
import TestSupport
import Testing

/// A keyed service with seeded latencies, so that answers overtake each other, and a few texts that always fail.
private struct UnevenService: Backend {
    let name = "backend"
    let index: SearchIndex? = nil
    let isKeyed = true
    let rows: [(name: String, reading: String, keys: [UInt8])]

    func answers(to requests: [SearchRequest], named: Int, counted: Int) -> [Answer] {
        requests.map { request in
            var random = SeededRandom(seed: request.text.unicodeScalars.reduce(1) { $0 &* 31 &+ UInt64($1.value) })
            let latency = Double(10 + 10 * random.below(random.chance(0.5) ? 12 : 90))
            if random.chance(0.07) {
                return Answer(names: [], measuredLatency: latency, failure: "down")
            }
            let keys = SearchKeys.forText(request.text).map { Array($0.utf8) }
            let found = rows.filter { row in keys.contains { $0.isEmpty || row.keys.firstRange(of: $0) != nil } }
                .prefix(counted)
            var answer = Answer(names: found.map(\.name), measuredLatency: latency)
            answer.readings = found.map(\.reading)
            answer.limit = counted
            answer.keysVersion = SearchKeys.version
            return answer
        }
    }
}

private let heads = [
    "commit-only", "live", "early-read", "delayed-read:100", "debounce:200", "throttle:300", "lodash-debounce:180",
    "lodash-throttle:250", "ime-aware", "ime-live:300",
]
private let options = [
    "distinct", "cache", "outside-composition", "skip-pending", "min-length=2", "responses=cancel", "responses=any",
    "flush-on-commit", "on=change", "on=commit", "max-wait=350", "leading", "leading=no", "trailing=false", "eager",
    "narrow=false", "page=5", "abort",
]
private let pairs = heads.flatMap { head in options.map { "\(head),\($0)" } }

/// Every kind alone and with each option that it takes, then seeded mixtures of three options.
private func policies() -> [Policy] {
    var random = SeededRandom(seed: 1)
    let mixtures = (0..<200).map { index in
        ([heads[index % heads.count]] + (0..<3).map { _ in random.pick(options) }).joined(separator: ",")
    }
    return (heads + pairs + mixtures).compactMap { try? Policy($0) }
}

@Suite(.enabled(if: Outside.has("node"), "needs node")) struct AttachSearch {
    @Test func theCasesCoverEveryPolicyAndOption() {
        #expect(Set(heads.map { Specification($0).head.name }) == Set(Policy.names))
        #expect(
            Set(options.map { Specification.Option($0[...]).name }) == Set(Policy.families.flatMap { $0.optionNames }))
    }

    @Test func itTakesAndRefusesThePoliciesThatSwiftDoes() throws {
        let cases = pairs.map { JSON.array([.string($0), .bool((try? Policy($0)) != nil)]) }
        let input: JSON = ["policies": .array(cases), "covers": .array([]), "drivers": .array([])]
        #expect(try runScript("edges.mjs", input: input) == "ok\n")
    }

    @Test func aPageLeftOpenKeepsUnderTenMegabytes() throws {
        #expect(try #require(Double(runScript("memory.mjs").trimmed)) < 10)
    }

    @Test func itHandlesKeysFailuresAndDetaching() throws { #expect(try runScript("attach.mjs") == "ok\n") }

    @Test func theGuardStopsTheIMEsKeysAndNoOthers() throws { #expect(try runScript("guard.mjs") == "ok\n") }

    @Test func everyPolicyAsksAndShowsWhatReplayDoes() throws {
        var settings = Catalog.Options()
        settings.usesMeCab = false
        let catalog = try Catalog(file: TextFile(path: Repository.corpora("default/catalog.csv")), options: settings)
        let rows = zip(catalog.names, catalog.readings).map {
            ($0, $1, Array(SearchKeys.forRow(name: $0, reading: $1).joined(separator: " ").utf8))
        }
        let traces = try [("default", 18), ("flick", 3), ("toggle", 3)].flatMap { name, count in
            try Corpus(files: [TextFile(path: Repository.corpora("\(name)/corpus.jsonl"))]).traces.prefix(count)
        }
        let simulation = Simulation(
            corpus: Corpus(traces: traces), backends: [UnevenService(rows: rows)], typing: TypingSettings())
        let (policies, experiment) = (policies(), try Experiment(simulation, policies: policies()))
        let seen = try experiment.run(experiment.trials, keeping: .playback).flatMap(\.observations)
        let input: JSON = [
            "policies": .array(policies.map { .string($0.description) }),
            "searches": .array(seen.prefix(traces.count).map { .array(($0.details?.moments ?? []).map(json)) }),
            "answers": .object(experiment.answers(from: 0).map { ($0.text, json($1, to: $0.text)) }),
        ]
        let played = try JSON(parsing: runScript("replay.mjs", input: input)).array ?? []
        try #require(played.count == seen.count && policies.count > 100)
        for (index, (swift, web)) in zip(seen, played).enumerated() {
            let place: Comment = "\(policies[index / traces.count]), \(swift.typing.id)"
            let shown = swift.shown.map { "\($0.time.plain) \($1.text): \($2.joined(separator: ","))" }
            try #require(web["asked"]?.array?.map(\.string) == swift.sent.map { "\($0.plain) \($1.text)" }, place)
            try #require(web["shown"]?.array?.map(\.string) == shown, place)
        }
    }

    private func json(_ moment: Moment) -> JSON {
        let field = moment.searchedField
        return [
            "t": JSON(moment.time), "before": JSON(field.before), "marked": JSON(field.marked),
            "after": JSON(field.after),
        ]
    }

    private func json(_ answer: Answer, to text: String) -> JSON {
        let rows = answer.readings.map {
            zip(answer.names, $0).map { name, reading -> JSON in ["name": JSON(name), "reading": JSON(reading)] }
        }
        return [
            "latency": JSON(answer.measuredLatency), "keys": JSON(SearchKeys.forText(text).joined(separator: " ")),
            "rows": rows.map(JSON.array) ?? .null,
        ]
    }
}
