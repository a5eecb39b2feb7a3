import IMESupport

package enum AuditWording: Wording {
    case title, field, rows, found, given, noRows, builtInWords, wallClock
    case noFaults, noFaultsSoFar, oneFault, faults, passed, untried, moreWords
    case keys, expected, seen, shows, source, fix, everyBrowser, reported, otherChecks

    case behaviour, behavesLike, narrowsLike, nearly, noPolicy, noRequests, matchesLike, noMatcher
    case measured, neverReached, replayed, needsCatalog, next

    package var phrase: Phrase {
        switch self {
        case .title: Phrase("IME audit of {{url}}", "{{url}} の IME 診断")
        case .field: Phrase("Field: {{selector}} ({{how}})", "入力欄: {{selector}}（{{how}}）")
        case .rows: Phrase("Rows: {{selector}} ({{how}})", "検索結果: {{selector}}（{{how}}）")
        case .found: Phrase("found; {{option}} chooses another", "自動で検出。{{option}} で変更できます")
        case .given: Phrase("as given", "指定どおり")
        case .noRows:
            Phrase(
                "Rows: none found. If this is a search, name them with --rows.",
                "検索結果: 見つかりませんでした。検索画面であれば --rows で指定してください。")
        case .builtInWords: Phrase("Words: a few built-in ones", "入力した語: 組み込みの数語")
        case .wallClock: Phrase("Typed on the wall clock: {{reason}}", "実時間で入力しました: {{reason}}")
        case .noFaults: Phrase("No faults found.", "問題は見つかりませんでした。")
        case .noFaultsSoFar:
            Phrase(
                "No faults found, but {{count}} of the checks could not run.", "問題は見つかりませんでしたが、{{count}} 項目は確認できていません。")
        case .oneFault: Phrase("1 fault found.", "問題が 1 件見つかりました。")
        case .faults: Phrase("{{count}} faults found.", "問題が {{count}} 件見つかりました。")
        case .passed: Phrase("Passed: {{kinds}}", "問題なし: {{kinds}}")
        case .untried: Phrase("Not tried: {{kinds}} ({{reason}})", "未確認: {{kinds}}（{{reason}}）")
        case .moreWords:
            Phrase(
                "If this is a search, give words that it finds with --catalog or --queries.",
                "検索画面であれば、ヒットする語を --catalog か --queries で渡してください。")
        case .keys: Phrase("Keys", "キー")
        case .expected: Phrase("Expected", "期待")
        case .seen: Phrase("Seen", "実際")
        case .shows: Phrase("Where", "環境")
        case .source: Phrase("Source", "該当箇所")
        case .fix: Phrase("Fix", "直し方")
        case .everyBrowser: Phrase("Chromium; other browsers were not tried", "Chromium（ほかのブラウザは未確認）")
        case .reported:
            Phrase(
                "{{places}} (the macOS and Safari orders are as reported, and were played in Chromium)",
                "{{places}}（macOS と Safari は、報告されているイベント順を Chromium で再現したものです）")
        case .otherChecks: Phrase("Other checks", "そのほかの項目")
        case .behaviour: Phrase("How it searches", "検索の動作")
        case .behavesLike:
            Phrase(
                "It behaves like {{policy}}: the same requests at the same times in {{matched}} of {{typed}} traces.",
                "{{policy}} と同じ動作です（{{typed}} 回の入力のうち {{matched}} 回で、リクエストの内容と時刻が一致）。")
        case .narrowsLike:
            Phrase(
                "It behaves like {{policy}}: it asked at the same times in every search.",
                "{{policy}} と同じ動作です（すべての検索でリクエストの時刻が一致）。")
        case .nearly:
            Phrase(
                "No policy sends just what it sent. The nearest is {{policy}}, in {{matched}} of {{typed}} traces.",
                "完全に一致する方式はありません。最も近いのは {{policy}} です（{{typed}} 回中 {{matched}} 回一致）。")
        case .noPolicy:
            Phrase(
                "No policy sends what it sent. If some of its requests are not searches, pick those that are with --requests.",
                "一致する方式はありません。検索以外のリクエストが混ざっている場合は --requests で絞り込んでください。")
        case .noRequests:
            Phrase(
                "It sent no search that carries the text, so no policy was fitted.",
                "入力した文字列を含む検索リクエストがないため、方式は推定していません。")
        case .matchesLike:
            Phrase("Its rows are those of the {{matcher}} matcher.", "検索結果は {{matcher}} 照合と同じです。")
        case .noMatcher:
            Phrase("Its rows are not those of any matcher over this catalog.", "検索結果は、このカタログに対するどの照合方法とも一致しません。")
        case .measured:
            Phrase(
                "On the page, the target showed in {{reached}} of {{count}} searches, after {{time}} ms at the median.",
                "実際のページでは、{{count}} 回の検索のうち {{reached}} 回で目的の行が表示されました（中央値 {{time}} ms）。")
        case .neverReached:
            Phrase(
                "The target showed in none of {{count}} searches. If a row holds more than its name, see --row-name.",
                "{{count}} 回の検索で、目的の行は一度も表示されませんでした。行に名前以外も含まれる場合は --row-name を指定してください。")
        case .replayed: Phrase("Gains come from a replay of {{count}} searches.", "以下は {{count}} 回の検索を再生して求めた値です。")
        case .needsCatalog:
            Phrase(
                "Add --catalog to learn what a better policy and matcher would gain.",
                "--catalog を渡すと、検索のタイミングと照合を改善したときの効果も分かります。")
        case .next: Phrase("To choose a policy and get its code:", "方式を選び、そのコードを出力するには:")
        }
    }
}
