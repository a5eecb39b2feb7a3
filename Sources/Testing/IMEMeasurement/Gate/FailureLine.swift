import IMESupport

/// Why a figure fails the gate.
package enum FailureLine: Wording {
    case worsened, noLongerHappens, lostTargets, overBudget, neverAgainstBudget, atMost, under

    package var phrase: Phrase {
        switch self {
        case .worsened:
            Phrase(
                "{{figure}} was {{old}} and is now {{new}}; up to {{ceiling}} passes",
                "{{figure}} が {{old}} から {{new}} に悪化しました（{{ceiling}} 以下なら合格）")
        case .noLongerHappens:
            Phrase(
                "{{figure}} was {{old}} and is now never; up to {{ceiling}} passes",
                "{{figure}} は {{old}} でしたが、今回は未表示のため値がありません（{{ceiling}} 以下なら合格）")
        case .lostTargets:
            Phrase(
                "{{figure}}: the target is no longer reached in {{traces}}",
                "{{figure}}：{{traces}}の入力で、目的の行が表示されなくなりました")
        case .overBudget:
            Phrase(
                "{{figure}} is {{value}}; its budget is {{bound}}", "{{figure}} は {{value}} で、目標（{{bound}}）を満たしていません")
        case .neverAgainstBudget:
            Phrase(
                "{{figure}} is never, counting the traces where it does not happen; its budget is {{bound}}",
                "{{figure}} は、未表示の入力も含めると値が求まらず、目標（{{bound}}）を満たしていません")
        case .atMost: Phrase("at most {{limit}}", "{{limit}} 以下")
        case .under: Phrase("under {{limit}}", "{{limit}} 未満")
        }
    }
}
