import IMESupport

package enum AuditWording: Wording {
    case title, titleOfMany, fieldAlone, fieldAndRows, wallClock, pageFailed
    case noFaults, noFaultsSoFar, noNewFaults, nothingTried, faults, known, someUntried, failures
    case mended, update, isKnown, wroteBaseline, leftBaseline
    case passed, untried, moreWords, nameRows, otherLanguages
    case keys, expected, seen, shows, source, inLibrary, fix, orFix, guardClears, upstream, tellLibrary, otherFrameworks
    case typedIn, everyBrowser, played, reported, page, field, faultsColumn, untriedColumn
    case behaviour, behavesLike, narrowsLike, nearly, noPolicy, noRequests, matchesLike, noMatcher
    case measured, neverReached, replayed, needsCatalog, next

    package var phrase: Phrase {
        switch self {
        case .title: Phrase("IME audit of {{url}}", "{{url}} の IME 診断")
        case .titleOfMany: Phrase("IME audit of {{count}} pages", "{{count}} ページの IME 診断")
        case .fieldAlone: Phrase("Field {{selector}}", "入力欄 {{selector}}")
        case .fieldAndRows: Phrase("Field {{selector}}, with rows {{rows}}", "入力欄 {{selector}}（検索結果 {{rows}}）")
        case .pageFailed: Phrase("It could not be audited: {{cause}}", "診断できませんでした: {{cause}}")
        case .wallClock: Phrase("Typed on the wall clock: {{reason}}", "実時間で入力しました: {{reason}}")
        case .noFaults: Phrase("No faults found in {{fields}}.", "入力欄 {{fields}}に問題は見つかりませんでした。")
        case .noFaultsSoFar:
            Phrase("No faults found by the checks that ran, in {{fields}}.", "入力欄 {{fields}}の、確認できた項目には問題は見つかりませんでした。")
        case .noNewFaults: Phrase("No new faults found in {{fields}}.", "入力欄 {{fields}}に新しい問題は見つかりませんでした。")
        case .nothingTried: Phrase("Nothing could be tried, so this is no pass.", "何も確認できなかったため、合格ではありません。")
        case .faults: Phrase("{{faults}} found in {{fields}}.", "入力欄 {{fields}}で、問題が {{faults}}見つかりました。")
        case .known: Phrase("The baseline lists {{known}}.", "ベースラインにある既知の問題は {{known}}です。")
        case .someUntried: Phrase("{{untried}} could not be tried.", "{{untried}}は確認できていません。")
        case .failures:
            Phrase(
                "{{failures}} of the pages and fields could not be audited.", "ページと入力欄のうち {{failures}} 件は診断できませんでした。")
        case .mended: Phrase("Mended: {{kind}} in {{input}} on {{page}}", "解消: {{page}} の {{input}} の {{kind}}")
        case .update: Phrase("--update takes what is mended out of the baseline.", "--update で、解消した問題をベースラインから除けます。")
        case .isKnown: Phrase(" (known)", "（既知）")
        case .wroteBaseline: Phrase("Wrote {{known}} to {{path}}.", "既知の問題 {{known}}を {{path}} に書き込みました。")
        case .leftBaseline:
            Phrase(
                "the baseline was left as it is, since not everything could be audited",
                "診断できなかったページや入力欄があるため、ベースラインは更新していません")
        case .passed: Phrase("Passed: {{kinds}}", "問題なし: {{kinds}}")
        case .untried: Phrase("Not tried: {{kinds}} ({{reason}})", "未確認: {{kinds}}（{{reason}}）")
        case .moreWords:
            Phrase(
                "If this is a search, give words that it finds with --catalog or --queries.",
                "検索画面であれば、ヒットする語を --catalog か --queries で渡してください。")
        case .nameRows: Phrase("If this is a search, name its rows with --rows.", "検索画面であれば、検索結果を --rows で指定してください。")
        case .otherLanguages: Phrase("To try other IMEs too, add {{options}}.", "ほかの IME も試すには {{options}} を付けてください。")
        case .inLibrary: Phrase("{{place}}, in the library {{library}}", "{{place}}（ライブラリ {{library}} の中）")
        case .orFix: Phrase("Or", "または")
        case .guardClears:
            Phrase(
                "Add this line before your other scripts; `imesim ship` writes the file. It was proved on this page.",
                "ほかのスクリプトより前に次の 1 行を加えます（ファイルは `imesim ship` で出力）。このページで効果を確認済みです。")
        case .upstream: Phrase("Upstream", "報告")
        case .tellLibrary:
            Phrase("To report it to {{library}}, paste this into its tracker:", "{{library}} に報告するには、次を貼り付けてください:")
        case .otherFrameworks: Phrase("The fix for other frameworks", "ほかのフレームワークでの直し方")
        case .typedIn: Phrase("input language {{languages}}", "入力言語 {{languages}}")
        case .played: Phrase("{{places}} (as measured, and played in Chromium)", "{{places}}（実測したイベント順を Chromium で再現）")
        case .page: Phrase("Page", "ページ")
        case .field: Phrase("Field", "入力欄")
        case .faultsColumn: Phrase("Faults", "問題")
        case .untriedColumn: Phrase("Not tried", "未確認")
        case .keys: Phrase("Keys", "キー")
        case .expected: Phrase("Expected", "期待")
        case .seen: Phrase("Seen", "実際")
        case .shows: Phrase("Where", "環境")
        case .source: Phrase("Source", "該当箇所")
        case .fix: Phrase("Fix", "直し方")
        case .everyBrowser: Phrase("Chromium; other browsers were not tried", "Chromium（ほかのブラウザは未確認）")
        case .reported:
            Phrase(
                "{{places}} (played in Chromium; Windows, macOS and Safari as reported)",
                "{{places}}（Chromium で再現。Windows、macOS、Safari のイベント順は報告に基づく）")
        case .behaviour: Phrase("How it searches", "検索の動作")
        case .behavesLike:
            Phrase(
                "It behaves like {{policy}}: the same requests at the same times in {{matched}} of {{typed}} traces.",
                "{{policy}} と同じ動作です（{{typed}} 回の入力のうち {{matched}} 回で、リクエストの内容と時刻が一致）。")
        case .narrowsLike:
            Phrase(
                "It behaves like {{policy}}: it narrows its answers, and asks only when those cannot serve.",
                "{{policy}} と同じ動作です（応答を絞り込み、それで足りないときだけ検索）。")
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
