import IMECatalog
import IMESimulation
import IMESupport

/// Lines to paste into an app.
struct Snippet {
    let title: String
    let language: String
    let code: String
}

enum SnippetLine: Wording {
    case uiKit, swiftUI

    var phrase: Phrase {
        switch self {
        case .uiKit:
            Phrase(
                "{{policy}} for UIKit (only type-checked, against minimal declarations):",
                "UIKit で {{policy}} を使うコード（最小限の宣言に対する型チェックのみ実施）：")
        case .swiftUI: Phrase("For SwiftUI, add this (checked likewise):", "SwiftUI では次を追加します（確認方法は同じ）：")
        }
    }
}

extension Report {
    var snippets: [Snippet] {
        guard sweep != nil, let plan = advice.plan, let policy = plan.replayedPolicy else { return [] }
        // The plan may be on the ime matcher, though that was not among those asked for.
        let backend = simulation.backends.first { $0.name == plan.matcher }
        let matcher = backend?.index?.matcher ?? .ime
        let narrows = policy.plan.narrows && backend?.canNarrow ?? true
        // A page found by keys must be matched by the app, under any policy.
        let mayBeKeyed = plan.matcher == Matcher.ime.rawValue || backend?.isKeyed == true
        return Snippet.apple(policy, narrowing: narrows || mayBeKeyed ? matcher : nil, in: language)
            + [webSnippet(for: policy, matcher: plan.matcher)]
    }
}
