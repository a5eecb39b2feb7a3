import IMESupport

/// What `check` says around its failures, which `FailureLine` words.
package enum GateLine: Wording {
    case ok, fail, allPassed, someFailed, withWorstTraces, seeWhy
    case worse, better, lost, found, never, notCompared
    case comparedSummaries, notRun, dropped, wrote

    package var phrase: Phrase {
        switch self {
        case .ok: Phrase("ok", "合格")
        case .fail: Phrase("FAIL", "不合格")
        case .allPassed: Phrase("{{runs}} passed.", "{{runs}}の結果はすべて合格です。")
        case .someFailed: Phrase("{{failed}} of {{runs}} failed.", "{{runs}}の結果のうち {{failed}} 件が不合格です。")
        case .withWorstTraces: Phrase("{{finding}} (worst: {{traces}})", "{{finding}}。影響の大きい入力：{{traces}}")
        case .seeWhy: Phrase("To see why: {{command}}", "原因を調べるには： {{command}}")
        case .worse: Phrase("Worse: {{changes}}", "悪化：{{changes}}")
        case .better: Phrase("Better: {{changes}}", "改善：{{changes}}")
        case .lost: Phrase("lost {{targets}} ({{traces}})", "表示されなくなった目的の行 {{targets}}（{{traces}}）")
        case .found: Phrase("found {{targets}} ({{traces}})", "表示されるようになった目的の行 {{targets}}（{{traces}}）")
        case .never: Phrase("never", "未表示")
        case .notCompared:
            Phrase(
                "{{added}} and {{removed}} now absent were not compared; --update takes them in.",
                "新しい入力 {{added}}と、なくなった入力 {{removed}} 件は比較していません。--update でベースラインに反映できます。")
        case .comparedSummaries:
            Phrase(
                "The baseline has none of these traces, so summaries were compared; --update stores them.",
                "今回の入力はどれもベースラインにないため、集計値で比較しました。--update で入力ごとの結果を保存できます。")
        case .notRun: Phrase("not run, though in the baseline: {{runs}}", "ベースラインにありますが、今回は実行していません：{{runs}}")
        case .dropped: Phrase("dropped from the baseline: {{runs}}", "ベースラインから除きました：{{runs}}")
        case .wrote: Phrase("Wrote {{runs}} to {{path}}.", "{{runs}}の結果を {{path}} に書き込みました。")
        }
    }
}
