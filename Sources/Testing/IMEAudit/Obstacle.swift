import IMESupport

/// Why a fault could not be looked for.
package enum Obstacle: String, Wording, Error {
    case noSearch = "no-search"
    case noRows = "no-rows"
    case noRequests = "no-requests"
    case noKey = "no-key"
    case noText = "no-text"
    case brokenComposition = "broken-composition"

    package var phrase: Phrase {
        switch self {
        case .noSearch: Phrase("the box did not search for any word tried", "試したどの語でも検索が行われませんでした")
        case .noRows: Phrase("no word tried changed the rows", "試したどの語でも検索結果が変わりませんでした")
        case .noRequests: Phrase("its answers cannot be delayed", "応答を遅らせることができません")
        case .noKey: Phrase("the box does not take this key", "このキーを受け取りません")
        case .noText: Phrase("the text cannot be read back", "入力欄の文字列を読み取れません")
        case .brokenComposition: Phrase("mend breaks-composition first", "先に breaks-composition を直してください")
        }
    }
}
