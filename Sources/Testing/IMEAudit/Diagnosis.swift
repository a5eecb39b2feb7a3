import IMEMeasurement
import IMEPolicy

/// What is wrong with a search box, and which policy it follows.
package struct Diagnosis: Sendable {
    /// The kinds that were asked for.
    package let kinds: [Fault.Kind]
    /// In the order of `Fault.Kind`.
    package private(set) var faults: [Fault] = []
    package private(set) var untried: [Fault.Kind: Obstacle] = [:]
    /// The word that the probes typed.
    package let word: String
    /// Nil if the box sends nothing, or if no policy comes near.
    package private(set) var fit: PolicyFit?
    /// What the box did with each of the traces that the policy was fitted to, by its position in `typing`.
    package private(set) var searches: [(trace: Int, probe: Probe, result: ProbeResult)] = []
    /// Whether the box was seen to send a search.
    package private(set) var asks = false

    /// A policy that would send what the box sent.
    package var behavesLike: Policy? { fit?.isExact == true ? fit?.policy : nil }

    /// Words come from `typing`, which may be empty. `progress` is told of each kind before it is looked for, and
    /// of nil before the policy is fitted to at most `fittedTraces` of the traces.
    package init(
        of box: any ProbedBox, typing: [[Moment]], lookingFor kinds: [Fault.Kind] = Fault.Kind.allCases,
        fittedTraces: Int = 12,
        progress: @Sendable (Fault.Kind?) -> Void = { _ in }
    ) async throws {
        let prober = try await Prober(box, typing: typing)
        word = prober.word.text
        self.kinds = Fault.Kind.allCases.filter(kinds.contains)
        // Once the text is not what was typed, whatever else goes wrong follows from that.
        let order = [.breaksComposition] + Fault.Kind.allCases.filter { $0 != .breaksComposition }
        for kind in order where kinds.contains(kind) {
            progress(kind)
            if let obstacle = has(.breaksComposition) ? .brokenComposition : kind.check.obstacle(for: prober) {
                untried[kind] = obstacle
            } else if let fault = try await kind.check.find(with: prober) {
                faults.append(try await prober.document(fault))
            }
        }
        guard fittedTraces > 0, !has(.breaksComposition) else { return }
        progress(nil)
        try await fitPolicy(with: prober, typing: typing, limit: fittedTraces)
    }

    package func has(_ kind: Fault.Kind) -> Bool { faults.contains { $0.kind == kind } }

    private mutating func fitPolicy(with prober: Prober, typing: [[Moment]], limit: Int) async throws {
        // A box may react to keys alone, and so have ignored every paste.
        let typed = try await prober.play(prober.script.typing(prober.longWord).committing().probe)
        asks = prober.asks || !typed.requests.isEmpty
        guard asks || prober.showsRows || typed.finalRows != typed.initialRows else { return }
        let traces = Array(
            typing.enumerated().lazy.compactMap { index, moments in
                Probe(replaying: moments, pace: prober.pace).map { (index, $0) }
            }.prefix(limit))
        let rhythms = asks ? Probe.rhythms(with: prober) : []
        let probes = traces.map(\.1) + rhythms
        let samples = zip(probes, try await prober.play(probes)).map(PolicyFit.Sample.init)
        searches = zip(traces, samples).map { ($0.0, $1.probe, $1.result) }
        guard asks else { return }
        fit = PolicyFit(
            searches: Array(samples.prefix(traces.count)), rhythms: samples.suffix(rhythms.count),
            abilities: prober.abilities, showsAnyAnswer: has(.staleAnswer))
    }
}
