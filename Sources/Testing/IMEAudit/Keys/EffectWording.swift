import IMEMeasurement
import IMESupport

extension Effect {
    var phrase: Phrase {
        let line =
            switch kind {
            case .submitted:
                detail.isEmpty ? Phrase("it submits", "送信される") : Phrase("it submits {{detail}}", "{{detail}} に送信される")
            case .navigated, .changedHistory: Phrase("it goes to {{detail}}", "{{detail}} に移動する")
            case .sent: Phrase("it sends {{detail}}", "{{detail}} を送信する")
            case .openedDialog: Phrase("it opens a dialog", "ダイアログが開く")
            case .closedField: Phrase("the field disappears", "入力欄が消える")
            case .changedText where detail.isEmpty: Phrase("the field is cleared", "入力欄が空になる")
            case .changedText: Phrase("the text becomes {{quoted}}", "入力欄が{{quoted}}になる")
            case .leftField: Phrase("the field loses focus", "入力欄からフォーカスが外れる")
            case .searched: Phrase("it sends a search", "検索が送られる")
            case .changedRows where detail == "0": Phrase("the rows disappear", "検索結果が消える")
            case .changedRows: Phrase("the rows change", "検索結果が変わる")
            case .movedSelection: Phrase("the selection moves in {{detail}}", "{{detail}} で選択位置が動く")
            case .changedPage: Phrase("the page changes at {{detail}}", "{{detail}} の表示が変わる")
            }
        return line.filling(["detail": detail, "quoted": detail.inQuotes])
    }
}

extension Collection<Effect> {
    /// Names the few that tell most. Changes to the page tell least, and usually follow from the others.
    var summary: Phrase {
        let ranked = Effect.Kind.allCases.flatMap { kind in
            filter { $0.kind == kind }.sorted { $0.detail < $1.detail }
        }
        let telling = ranked.filter { $0.kind != .changedPage }
        return (telling.isEmpty ? ranked : telling).prefix(3).map(\.phrase).joined(by: Phrase("; ", "。"))
    }
}
