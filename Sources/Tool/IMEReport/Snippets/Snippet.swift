import IMECatalog
import IMESimulation
import IMESupport

/// Lines to paste into an app.
struct Snippet {
    let title: String
    let language: String
    let code: String
}

extension Report {
    var snippets: [Snippet] {
        guard sweep != nil, let plan = advice.plan, let policy = plan.replayedPolicy else { return [] }
        // The plan may be on the ime matcher, though that was not among those asked for.
        let backend = simulation.backends.first { $0.name == plan.matcher }
        let matcher = backend?.index?.matcher ?? .ime
        let narrows = policy.plan.narrows && backend?.canNarrow ?? true
        // Search keys find more rows than match, so the app must match those rows itself under any policy.
        let mayBeKeyed = plan.matcher == Matcher.ime.rawValue || backend?.isKeyed == true
        return Snippet.apple(policy, narrowing: narrows || mayBeKeyed ? matcher : nil, in: language)
            + [webSnippet(for: policy, matcher: plan.matcher)]
    }
}
