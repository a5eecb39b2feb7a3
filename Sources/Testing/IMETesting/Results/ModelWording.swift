import IMESupport

enum ModelWording: Wording {
    case noFaults, behavesLike, behavesLikeNone, keys, expected, seen, fix, notTried, platform

    var phrase: Phrase {
        switch self {
        case .noFaults: Phrase("No faults found.", "不具合は見つかりませんでした。")
        case .behavesLike: Phrase("The model behaves like {{policy}}.", "このモデルは {{policy}} と同じ動きをします。")
        case .behavesLikeNone:
            Phrase("No built-in policy sends what this model sends.", "このモデルと同じ検索を送る組み込みの方式はありません。")
        case .keys: Phrase("Type: {{keys}}, {{how}}", "入力: {{keys}}、{{how}}")
        case .expected: Phrase("Expected: {{text}}", "期待する動き: {{text}}")
        case .seen: Phrase("Seen: {{text}}", "実際の動き: {{text}}")
        case .fix: Phrase("Fix: {{text}}", "直し方: {{text}}")
        case .notTried: Phrase("Not tried: {{kinds}} ({{reason}}).", "未確認: {{kinds}}（{{reason}}）")
        case .platform:
            Phrase(
                "On {{platform}}, textDidChange is silent while composing. That is {{evidence}}, and was not measured.",
                "{{platform}} では変換中に textDidChange が呼ばれません。これは報告に基づく動作（{{evidence}}）で、実測ではありません。")
        }
    }
}
