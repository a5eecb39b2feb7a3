import IMESupport

/// Headings, columns and small print, in the terminal and in the HTML report.
package enum LabelLine: Wording {
    case replayed, typedIntoPage, virtualClock, realClock, builtInCorpus, synthesisedCorpus, builtInCatalog, catalog,
        backend, savedAnswers, assumedFacts, setting, person, script, synthetic, unknownOrigin, untargeted, asMeasured,
        varyingLatency, latencyPerRow, latencyTable, policy, matcher, target, response, responseP95, never, stale,
        queries, rows, blanks, empty, watching, pick, failed, frontier, legend, briefLegend, frontierMark, withMatcher,
        moreRuns, today, policyAlone, matcherAlone, both, recommended, wait, gain, requests, whatToDo, wallClock,
        sameQueries, queryOffBy, virtual, real, title, waitToday, waitPossible, requestsASearch, oneSearch, after,
        allRuns, showMore, play, pause, time, search, typical, worst, startOnly, noResults, sentSoFar, gainsHeading,
        plainWords, detailsHeading, frontierChart, distributionChart, queriesAxis, timeAxis, sinceFirstKey, shareShown

    package var phrase: Phrase {
        switch self {
        case .replayed: Phrase("Replayed {{corpus}} against {{rows}}.", "{{corpus}} を {{rows}} に対して再生しました。")
        case .typedIntoPage:
            Phrase(
                "Typed {{corpus}} into {{page}} in Chromium, on {{clock}}.",
                "{{corpus}} を Chromium 上の {{page}} に{{clock}}で入力しました。")
        case .virtualClock: Phrase("a virtual clock", "仮想時間")
        case .realClock: Phrase("the wall clock", "実時間")
        case .builtInCorpus: Phrase("the built-in corpus", "内蔵の入力データ")
        case .synthesisedCorpus: Phrase("a synthesised {{keyboard}} corpus", "合成した入力データ（{{keyboard}}）")
        case .builtInCatalog: Phrase("the built-in catalog", "内蔵カタログ")
        case .catalog: Phrase("{{name}} ({{rows}})", "{{name}}（{{rows}}）")
        case .backend: Phrase("the backend", "バックエンド")
        case .savedAnswers: Phrase("the answers saved in {{name}}", "{{name}} に保存された応答")
        case .assumedFacts:
            Phrase(
                "Assumed for {{platform}}, without evidence: {{facts}}. See imesim platforms.",
                "{{platform}} について、次の点は根拠のない仮定です：{{facts}}。imesim platforms を参照してください。")
        case .setting:
            Phrase(
                "Traces: {{origins}}. Latency: {{latency}}. Visible rows: {{visible}}. Assumed time to notice a row: {{notice}}, and {{perRow}} for each row above it.",
                "入力：{{origins}}。遅延：{{latency}}。表示行数：{{visible}}。行に気づくまでの時間（仮定）：{{notice}}、上の行 1 つにつき {{perRow}} を加算。")
        case .person: Phrase("{{count}} typed by a person", "人による入力 {{count}} 件")
        case .script: Phrase("{{count}} typed by a script into a real IME", "スクリプトで実際の IME に入力 {{count}} 件")
        case .synthetic: Phrase("{{count}} synthetic", "合成 {{count}} 件")
        case .unknownOrigin: Phrase("{{count}} of unknown origin", "由来不明 {{count}} 件")
        case .untargeted: Phrase("{{count}} without a target", "うち目的の行の指定なし {{count}} 件")
        case .asMeasured: Phrase("as measured", "実測値")
        case .varyingLatency: Phrase("median {{median}}, p95 {{p95}}", "中央値 {{median}}、95 パーセンタイル {{p95}}")
        case .latencyPerRow: Phrase("{{latency}}, and {{perRow}} ms a row", "{{latency}}、1 行につき {{perRow}} ms を加算")
        case .latencyTable: Phrase("from the table, otherwise {{latency}}", "表の値（表にないものは {{latency}}）")
        case .policy: Phrase("policy", "方式")
        case .matcher: Phrase("matcher", "照合")
        case .target: Phrase("target ms", "表示まで ms")
        case .response: Phrase("response ms", "応答 ms")
        case .responseP95: Phrase("lag p95", "応答p95")
        case .never: Phrase("never", "未表示")
        case .stale: Phrase("stale", "古い")
        case .queries: Phrase("queries", "リクエスト")
        case .rows: Phrase("rows", "行数")
        case .blanks: Phrase("blanks", "空振り")
        case .empty: Phrase("empty ms", "空白ms")
        case .watching: Phrase("watching", "画面を見る人")
        case .pick: Phrase("pick ms", "発見ms")
        case .failed: Phrase("failed", "失敗")
        case .frontier: Phrase("frontier", "最適")
        case .legend:
            Phrase(
                "target: first key until the wanted row shows. lag, response: the wait after each change. queries, rows fetched, blanks, empty (time with no row): mean per search. watching: until a typist notices the row. never, stale: searches that miss it, or end on an old answer.",
                "表示まで：最初のキーから目的の行が出るまで。応答：文字が変わってから結果が追いつくまで。リクエスト・行数（取得した行）・空振り（結果が 0 件に落ちた回数）・空白（行がない時間）：検索 1 回あたりの平均。画面を見る人：目的の行に気づくまで。未表示・古い：目的の行が出なかった件数と、古い結果のまま終わった件数。"
            )
        case .briefLegend:
            Phrase(
                "target: first key until the wanted row shows. docs/metrics.md explains the other columns.",
                "表示まで：最初のキーから目的の行が出るまで。ほかの列は docs/quickstart-ja.md を参照してください。")
        case .frontierMark: Phrase("*: no other run is both faster and cheaper.", "*：これより速く、かつリクエストも少ない方式はありません。")
        case .withMatcher: Phrase("With {{matcher}}:", "照合が {{matcher}} の場合：")
        case .moreRuns:
            Phrase(
                "imesim bench --matcher {{matcher}} lists the other runs, and imesim sweep tries more policies.",
                "残りの結果は imesim bench --matcher {{matcher}} で、ほかの方式は imesim sweep で確認できます。")
        case .today: Phrase("today", "現状")
        case .policyAlone: Phrase("policy alone", "タイミングだけ改善")
        case .matcherAlone: Phrase("matcher alone", "照合だけ改善")
        case .both: Phrase("both", "両方を改善")
        case .recommended: Phrase("recommended", "おすすめ")
        case .wait: Phrase("wait ms", "待ち時間 ms")
        case .gain: Phrase("gain ms", "短縮 ms")
        case .requests: Phrase("requests", "リクエスト")
        case .whatToDo: Phrase("What to do", "改善の手順")
        case .wallClock: Phrase("Through the driver on the wall clock:", "実時間でドライバーを動かした結果：")
        case .sameQueries: Phrase("same queries", "一致した検索")
        case .queryOffBy: Phrase("query off by ms", "時刻のずれ ms")
        case .virtual: Phrase("virtual", "仮想時間")
        case .real: Phrase("real", "実時間")
        case .title: Phrase("imesim report", "imesim レポート")
        case .waitToday: Phrase("Today's wait", "現在の待ち時間")
        case .waitPossible: Phrase("It could be", "改善後の待ち時間")
        case .requestsASearch: Phrase("{{queries}} requests a search", "検索 1 回あたりリクエスト {{queries}} 件")
        case .oneSearch: Phrase("One search, side by side", "同じ入力での比較")
        case .after: Phrase("after", "改善後")
        case .allRuns: Phrase("All runs", "すべての結果")
        case .showMore: Phrase("More policies", "ほかの方式も表示")
        case .play: Phrase("Play", "再生")
        case .pause: Phrase("Pause", "一時停止")
        case .time: Phrase("Time", "時間")
        case .search: Phrase("Search", "検索")
        case .typical: Phrase("Typical", "典型的な例")
        case .worst: Phrase("Slow", "遅い例")
        case .startOnly: Phrase("start only", "冒頭のみ")
        case .noResults: Phrase("no results", "該当なし")
        case .sentSoFar: Phrase("requests:", "リクエスト数：")
        case .gainsHeading: Phrase("What each change is worth", "変更ごとの効果")
        case .plainWords: Phrase("What the names mean", "用語の説明")
        case .detailsHeading: Phrase("How sure this is", "結果の確からしさ")
        case .frontierChart: Phrase("Time against queries (the dashed line is the frontier)", "時間とリクエスト数（破線は最適な組み合わせ）")
        case .distributionChart: Phrase("Time to target", "目的の行が表示されるまでの時間")
        case .queriesAxis: Phrase("queries a search", "検索 1 回あたりのリクエスト数")
        case .timeAxis: Phrase("median ms", "中央値（ms）")
        case .sinceFirstKey: Phrase("ms from the first key", "最初のキーからの時間（ms）")
        case .shareShown: Phrase("% of targets shown", "表示済みの割合（%）")
        }
    }
}
