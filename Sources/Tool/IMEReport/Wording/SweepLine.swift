import IMESupport

/// A sweep's recommendation, and how far to trust it.
package enum SweepLine: Wording {
    case ship, untilThen, noBetterThanToday, bestButNoFaster, figures, nearFastest, fastestWithin, cheapestWithin,
        queriesLimit, against, againstToday, againstRunnerUp, noClearWinner, queriesDifference, brackets, survives,
        conditionPrefers, conditionHasNone, conditionUnchecked, slowerTypists, fasterTypists, slowerNetwork, sampled,
        needsNarrowing, withoutNarrowing, nothingWithoutNarrowing, nothingSound, nothingWithoutTargets,
        nothingMeetsGoal, neverRecommended, flawedRun, andMore, endsStale, losesTargets, alwaysBehind

    package var phrase: Phrase {
        switch self {
        case .ship: Phrase("Ship {{run}}: {{figures}}. It is {{aim}}.", "おすすめは {{run}} です（{{figures}}）。{{aim}}です。")
        case .untilThen:
            Phrase(
                "With the search as it is, the best is {{run}}: {{figures}}.",
                "検索を今のままにする場合は {{run}} が最適です（{{figures}}）。")
        case .noBetterThanToday:
            Phrase(
                "With the search as it is, no policy is clearly better than today's.", "検索が今のままでは、現状よりはっきり優れた方式はありません。")
        case .bestButNoFaster: Phrase("The goal picks {{run}}: {{figures}}.", "目標に最も合うのは {{run}} です（{{figures}}）。")
        case .figures:
            Phrase(
                "{{time}} to the target at the median, for {{queries}} queries a search",
                "中央値 {{time}}、検索 1 回あたりのリクエスト {{queries}} 件")
        case .nearFastest:
            Phrase(
                "the cheapest within {{share}}% of the fastest; --max-queries or --max-time sets another goal",
                "最速との差が {{share}}% 以内で、リクエストが最も少ない方式（目標は --max-queries と --max-time で変更可能）")
        case .fastestWithin: Phrase("the fastest within {{limits}}", "{{limits}}以内で最も速い方式")
        case .cheapestWithin: Phrase("the cheapest within {{limits}}", "{{limits}}以内でリクエストが最も少ない方式")
        case .queriesLimit: Phrase("{{queries}} queries a search", "リクエスト {{queries}} 件")
        case .against: Phrase("Against {{run}}: {{differences}}.", "{{run}} との差は {{differences}} です。")
        case .againstToday: Phrase("Against today: {{differences}}.", "現状との差は {{differences}} です。")
        case .againstRunnerUp:
            Phrase("Against the runner-up, {{run}}: {{differences}}.", "次点の {{run}} との差は {{differences}} です。")
        case .noClearWinner:
            Phrase(
                "There is no clear winner. Against {{run}}: {{differences}}.",
                "次点の {{run}} との差は {{differences}} で、はっきりした優劣はありません。")
        case .queriesDifference: Phrase("{{value}} queries {{interval}}", "リクエスト {{value}} 件 {{interval}}")
        case .brackets:
            Phrase("Brackets are 95% intervals from a paired bootstrap.", "[ ] 内は、対応のあるブートストラップ法による 95% 信頼区間です。")
        case .survives: Phrase("The choice survives {{conditions}}.", "{{conditions}}でも結論は変わりません。")
        case .conditionPrefers:
            Phrase("With {{condition}}, {{run}} would be the choice.", "{{condition}}は {{run}} が適しています。")
        case .conditionHasNone:
            Phrase("With {{condition}}, no policy meets the goal.", "{{condition}}は、目標を満たす方式がありません。")
        case .conditionUnchecked:
            Phrase("The saved answers do not cover {{condition}}.", "{{condition}}は、保存済みの応答が足りないため確認できていません。")
        case .slowerTypists: Phrase("slower typists (gaps × 1.5)", "入力が遅い場合（間隔 1.5 倍）")
        case .fasterTypists: Phrase("faster typists (gaps × 0.7)", "入力が速い場合（間隔 0.7 倍）")
        case .slowerNetwork: Phrase("a slower network (latency × 3)", "通信が遅い場合（遅延 3 倍）")
        case .sampled: Phrase("That was tried on {{count}} traces.", "この確認には {{count}} 件の入力を使いました。")
        case .needsNarrowing:
            Phrase(
                "{{policy}} narrows answers in the app, so the app must match as the search does. With imesim keys, both match as ime does (docs/backend.md).",
                "{{policy}} は取得済みの結果をアプリ側で絞り込むため、アプリと検索の照合が一致している必要があります。imesim keys を使えば、どちらも ime と同じ照合になります（docs/backend.md）。"
            )
        case .withoutNarrowing:
            Phrase("Without that, ship {{run}}: {{figures}}.", "それが難しい場合は {{run}} をおすすめします（{{figures}}）。")
        case .nothingWithoutNarrowing: Phrase("Nothing else here meets the goal.", "ほかに目標を満たす方式はありません。")
        case .nothingSound:
            Phrase(
                "Nothing to recommend: no run shows its targets and ends fresh.",
                "おすすめできる方式がありません。どの方式も、目的の行が表示されないか、古い結果のまま終わります。")
        case .nothingWithoutTargets:
            Phrase("Nothing to recommend: the traces have no targets.", "入力データに目的の行の指定がないため、おすすめは出せません。")
        case .nothingMeetsGoal:
            Phrase(
                "No policy meets the goal. The cheapest is {{cheapest}}: {{cheapestFigures}}. The fastest is {{fastest}}: {{fastestFigures}}.",
                "目標を満たす方式はありません。リクエストが最も少ないのは {{cheapest}}（{{cheapestFigures}}）、最も速いのは {{fastest}}（{{fastestFigures}}）です。"
            )
        case .neverRecommended:
            Phrase(
                "Never recommended: {{runs}}. --allow-stale and --allow-lost admit a few such traces.",
                "候補から除いた方式：{{runs}}。少数なら --allow-stale と --allow-lost で許容できます。")
        case .flawedRun: Phrase("{{run}} {{flaw}}", "{{run}}（{{flaw}}）")
        case .andMore: Phrase("and {{count}} more", "ほか {{count}} 件")
        case .endsStale: Phrase("ends stale in {{traces}}", "{{traces}}で古い結果のまま終了")
        case .losesTargets: Phrase("loses {{targets}}", "目的の行を {{targets}}取りこぼし")
        case .alwaysBehind: Phrase("is always one edit behind", "常に 1 打鍵遅れ")
        }
    }
}
