import IMEAudit
import IMEPolicy
import IMESimulation
import IMESupport

extension AuditReport {
    /// Which policy and matcher a page's likeliest search field follows, and what better ones would gain.
    func behaviour(of page: PageAudit) -> [String] {
        guard let field = page.fields.first, field.searches else { return [] }
        let fitted = field.diagnosis.fit.map { fit in
            say(
                fit.isExact ? .behavesLike : .nearly,
                ["policy": fit.policy.description, "matched": String(fit.matched), "typed": String(fit.typed)])
        }
        let narrowing = field.gains?.narrowingPolicy.map { say(.narrowsLike, ["policy": $0.description]) }
        return [narrowing ?? fitted ?? say(field.diagnosis.asks ? .noPolicy : .noRequests)]
            + (field.gains?.sentences.map { $0.text(in: language) } ?? [say(.needsCatalog)])
    }

    /// What to run next. It ends `behaviour`, and must not be wrapped.
    func nextCommand(for page: PageAudit) -> String? {
        guard let field = page.fields.first, field.searches, let gains = field.gains else { return nil }
        return page.sweepCommand + (gains.matcher.map { " --matcher \($0.rawValue)" } ?? "")
            + (gains.policy.map { " --today \($0)" } ?? "")
    }
}

extension FieldAudit {
    /// False for a field that is no search, or that its faults keep from searching.
    fileprivate var searches: Bool {
        !diagnosis.searches.isEmpty && (diagnosis.fit != nil || (rows != nil && !diagnosis.has(.lostCommit)))
    }
}

extension ProjectedGains {
    /// With neither requests nor a known policy, what the matcher alone would gain cannot be told.
    private var canSplitGains: Bool { asks || (policy != nil && matcher != nil) }

    fileprivate var sentences: [Phrase] {
        let times = page.summary[.target]
        let count = page.summary.traceCount
        let measured = (times.p50 == nil ? AuditWording.neverReached : .measured)([
            "count": String(count), "reached": String(count - times.missing), "time": times.p50?.grouped() ?? "",
        ])
        let matching = matcher.map { AuditWording.matchesLike(["matcher": $0.rawValue]) } ?? AuditWording.noMatcher()
        let basis = AuditWording.replayed(["count": String(study.simulation.corpus.count)])
        // The verdict opens with a headline, and then says what each change is worth.
        let opening = Report(study).verdict.lead.prefix(canSplitGains ? 2 : 1)
        // The headline counts requests, which a local search does not make, so it is dropped if anything follows it.
        let lead = asks ? opening : opening.suffix(1)
        return [matching, measured] + (times.p50 == nil ? [] : [([basis] + lead).paragraph]) + [AuditWording.next()]
    }

    var json: JSON {
        [
            "matches_like": JSON(matcher?.rawValue), "page": page.json(perTrace: false),
            "gains": canSplitGains ? Report(study).json["gains"] ?? .null : .null,
        ]
    }
}
