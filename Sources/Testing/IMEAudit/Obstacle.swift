import IMESupport

/// Why a fault could not be looked for.
package enum Obstacle: String, Wording, Error {
    case noSearch = "no-search"
    case noRows = "no-rows"
    case noRequests = "no-requests"
    case noKey = "no-key"
    case noText = "no-text"
    case brokenComposition = "broken-composition"
    case lostMarkedText = "lost-marked-text"
    case noFocus = "no-focus"
    case failed

    /// Whether other words might clear it.
    package var lacksWords: Bool { self == .noSearch || self == .noRows }

    package var phrase: Phrase {
        switch self {
        case .noSearch: Phrase("the box did not search for any word tried", "試したどの語でも検索が行われませんでした")
        case .noRows: Phrase("no word tried changed the rows", "試したどの語でも検索結果が変わりませんでした")
        case .noRequests: Phrase("it sent no search whose answer could be held back", "応答を遅らせられる検索リクエストがありませんでした")
        case .noKey: Phrase("the box does not take this key", "このキーを受け取りません")
        case .noText: Phrase("the text cannot be read back", "入力欄の文字列を読み取れません")
        case .lostMarkedText: Phrase("the text did not stay marked until the key", "キーを押すまで未確定の状態が保たれませんでした")
        case .noFocus:
            Phrase("the field cannot take the focus; a dialog may cover it", "入力欄にフォーカスできません。ダイアログに隠れている可能性があります")
        case .failed: Phrase("the audit of this field failed", "この入力欄の診断に失敗しました")
        case .brokenComposition: Phrase("mend breaks-composition first", "先に breaks-composition を直してください")
        }
    }
}
