import IMEAudit
import IMEMeasurement
import IMEPolicy
import TestSupport

/// A box that follows a policy exactly, so that the right diagnosis is known.
struct ReplayedBox: ProbedBox {
    let policy: Policy
    var abilities = BoxAbilities()
    /// Changes what the policy did, to give the box a quirk.
    var quirk: @Sendable (Probe, inout BoxLog) -> Void = { _, _ in }
    /// How late the request at a position is sent.
    var lateness: @Sendable (Int) -> Double = { _ in 0 }

    static let names = ["あおい", "あかさか", "かさい", "かさま", "<b>あ</b>", "笠間"]
    static let typing = [
        "0 [ｋ] 140 [か] 620 [かｓ] 700 [かさ] 1300 [かさい] 1450 かさい",
        "0 [ｋ] 95 [か] 310 [かｓ] 420 [かさ] 640 [かさｍ] 730 [かさま] 1510 [笠間] 2400 笠間",
    ].map { line in
        let words = line.split(separator: " ").map(String.init)
        return stride(from: 0, to: words.count, by: 2).map {
            Moment(time: Double(words[$0]) ?? 0, field: FieldState(drawn: words[$0 + 1]))
        }
    }

    init(_ policy: String) throws {
        self.policy = try Policy(policy)
        abilities.orders = KeyOrder.allCases
        abilities.readsTextBack = true
    }

    func diagnosis() async throws -> Diagnosis { try await Diagnosis(of: self, typing: Self.typing) }

    func play(_ probes: [Probe]) throws -> [BoxLog] {
        try probes.map { probe in
            let search = SingleSearch(moments: probe.moments)
            let seen = try search.replay(policy) { request in
                let typedAt = probe.steps.first { $0.field.text == request.text }?.time ?? 0
                let held = probe.hold.flatMap { typedAt < $0.sentBefore ? $0.until - typedAt : nil }
                return (held ?? abilities.latency, Self.names.filter { $0.contains(request.text) })
            }
            var result = BoxLog()
            func stamp(_ time: Double, _ rank: Double) -> BoxLog.Stamp { .init(time: time, order: time + rank / 1000) }
            result.keys = probe.moments.map { (stamp($0.time, 0), $0) }
            result.messages = seen.sent.enumerated().map { .init($1.request, sent: stamp($1.time + lateness($0), 1)) }
            result.screens = seen.shown.map { .init($0.names, shown: stamp($0.screen.time, 2)) }
            result.texts = probe.steps.map(\.field.text)
            quirk(probe, &result)
            return result
        }
    }
}
