import IMESupport

/// The titles of the code that a sweep prints.
enum SnippetLine: Wording {
    case uiKit, swiftUI, web, webWithOtherMatcher

    var phrase: Phrase {
        switch self {
        case .uiKit:
            Phrase(
                "{{policy}} for UIKit (only type-checked, against minimal declarations):",
                "UIKit で {{policy}} を使うコード（最小限の宣言に対する型チェックのみ実施）：")
        case .swiftUI: Phrase("For SwiftUI, add this (checked likewise):", "SwiftUI では次を追加します（確認方法は同じ）：")
        case .web: Phrase("{{policy}} for the web:", "ウェブで {{policy}} を使うコード：")
        case .webWithOtherMatcher:
            Phrase(
                "{{policy}} for the web, matching as ime does, though {{matcher}} was measured:",
                "ウェブで {{policy}} を使うコード（測定は {{matcher}} ですが、照合は ime になります）：")
        }
    }
}
