import IMEMeasurement
import IMESupport

enum ModelWording: Wording {
    case noFaults, behavesLike, behavesLikeNone, keys, expected, seen, fix, notTried, platform
    case fixSilent, fixLostCommit, fixStaleAnswer, fixEnter, fixEscape, fixBreaks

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
        case .fixSilent:
            Phrase(
                "Search the whole text, marked text included: listen to .editingChanged, or read the field about 100 ms "
                    + "after shouldChangeTextIn.",
                "未確定の文字も含めて検索します。.editingChanged を受け取るか、shouldChangeTextIn の約 100 ms 後に入力欄を読んでください。")
        case .fixLostCommit:
            Phrase(
                "Search when a composition ends too, even if the text is the same, and read the field after the edit.",
                "文字が変わらなくても、確定時に検索してください。入力欄は編集の後で読みます。")
        case .fixStaleAnswer:
            Phrase(
                "Cancel the last search when a new one starts, and check for cancellation before showing its rows.",
                "新しい検索を始めるときに前の検索を取り消し、結果を表示する前に取り消されていないか確かめてください。")
        case .fixEnter:
            Phrase(
                "Ignore Return while text is marked, or act on searchBarSearchButtonClicked or onSubmit instead.",
                "未確定の文字がある間は Return を無視するか、searchBarSearchButtonClicked や onSubmit を使ってください。")
        case .fixEscape: Phrase("Ignore Escape while text is marked.", "未確定の文字がある間は Escape を無視してください。")
        case .fixBreaks:
            Phrase(
                "Do not write to the field while text is marked. Tidy a copy of the text for the search instead.",
                "未確定の文字がある間は入力欄に書き戻さないでください。整形は検索に使うコピーに対して行います。")
        }
    }
}
