import IMEPolicy
import IMESupport

package enum FaultWording: Wording {
    case silentTitle, lostTitle, staleTitle, enterTitle, escapeTitle, breaksTitle
    case silentHow, lostHow, staleHow, enterHow, escapeHow, breaksHow, breaksSlowHow
    case expectedSearch, seenSilence, rowsOfPaste, rowsOfText, noRows, moreRows
    case onlyCommits, onlyCancels, fieldHolds
    case submitted, navigated, sent, openedDialog, closedField, changedText, clearedText, leftField, searched
    case changedRows, closedRows, changedPage
    case noSearch, noRowsFound, noRequests, noKey, noText, brokenComposition

    package var phrase: Phrase {
        switch self {
        case .silentTitle: Phrase("Nothing is searched until the text is committed", "確定するまで検索されません")
        case .lostTitle: Phrase("The committed text is not searched", "確定した文字列が検索されません")
        case .staleTitle: Phrase("An old answer overwrites a newer one", "古い応答が新しい結果を上書きします")
        case .enterTitle: Phrase("The Enter that confirms also acts on the page", "変換を確定する Enter で、別の操作まで実行されます")
        case .escapeTitle: Phrase("The Escape that cancels also acts on the page", "変換を取り消す Esc で、別の操作まで実行されます")
        case .breaksTitle: Phrase("Typing with an IME garbles the text", "IME で入力すると文字列が壊れます")
        case .silentHow: Phrase("then wait without committing", "確定せずに待つ")
        case .lostHow: Phrase("then wait", "そのまま待つ")
        case .staleHow: Phrase("pausing midway, with the first answer delayed", "途中で間を置き、最初の応答を遅らせる")
        case .enterHow: Phrase("pausing before Enter", "Enter の前に間を置く")
        case .escapeHow: Phrase("pausing before Escape", "Esc の前に間を置く")
        case .breaksHow: Phrase("with the IME on", "IME をオンにして入力")
        case .breaksSlowHow: Phrase("pausing between keys", "1 キーずつ間を置いて入力")
        case .expectedSearch: Phrase("a search for {{text}}, as when it is pasted", "貼り付けたときと同じように{{text}}が検索される")
        case .seenSilence:
            Phrase("no request and no change of rows, even after {{seconds}} s", "{{seconds}} 秒待っても、リクエストも結果の変化もない")
        case .rowsOfPaste: Phrase("{{rows}}, as when {{text}} is pasted", "{{text}}を貼り付けたときと同じ結果: {{rows}}")
        case .rowsOfText: Phrase("{{rows}}, the answer to {{text}}", "{{text}}の結果: {{rows}}")
        case .noRows: Phrase("no rows", "0 件")
        case .moreRows: Phrase("{{names}} and {{count}} more", "{{names}}ほか {{count}} 件")
        case .onlyCommits: Phrase("the text is committed, and nothing else happens", "文字列が確定されるだけ")
        case .onlyCancels: Phrase("the marked text is dropped, and nothing else happens", "未確定の文字列が消えるだけ")
        case .fieldHolds: Phrase("the field holds {{text}}", "入力欄は{{text}}")
        case .submitted: Phrase("it submits {{detail}}", "送信される {{detail}}")
        case .navigated: Phrase("it goes to {{detail}}", "{{detail}} に移動する")
        case .sent: Phrase("it sends {{detail}}", "{{detail}} を送信する")
        case .openedDialog: Phrase("it opens a dialog", "ダイアログが開く")
        case .closedField: Phrase("the field disappears", "入力欄が消える")
        case .changedText: Phrase("the text becomes {{quoted}}", "入力欄が{{quoted}}になる")
        case .clearedText: Phrase("the field is cleared", "入力欄が空になる")
        case .leftField: Phrase("the field loses focus", "入力欄からフォーカスが外れる")
        case .searched: Phrase("it sends an extra search for {{quoted}}", "{{quoted}}の検索が余分に送られる")
        case .changedRows: Phrase("the rows change", "検索結果が変わる")
        case .closedRows: Phrase("the rows disappear", "検索結果が消える")
        case .changedPage: Phrase("the page changes at {{detail}}", "{{detail}} の表示が変わる")
        case .noSearch: Phrase("the box did not search for any word tried", "試したどの語でも検索が行われませんでした")
        case .noRowsFound: Phrase("no word tried changed the rows", "試したどの語でも検索結果が変わりませんでした")
        case .noRequests: Phrase("its answers cannot be delayed", "応答を遅らせることができません")
        case .noKey: Phrase("the box does not take this key", "このキーを受け取りません")
        case .noText: Phrase("the text cannot be read back", "入力欄の文字列を読み取れません")
        case .brokenComposition: Phrase("mend breaks-composition first", "先に breaks-composition を直してください")
        }
    }
}
