import IMEMatching
import IMESupport

/// The verdict of any run: the fastest policy, the gains over today, and the steps there.
package enum VerdictLine: Wording {
    case withMatcher, noTargetShown, noTargets, onlyRun, fastest, soonerThanCommitOnly, noSoonerThanCommitOnly,
        assumesIME, nameToday, assumedToday, standIn, couldWait, couldFind, keepToday, todayAlone, gainsApart,
        gainOfPolicy, neitherAlone, mostlyMatcher, mostlyPolicy, findsMore, needsCatalog, blindSpots, blindSpot,
        readings, pendingLetters, katakana, blindSpotsWorth, stepMatch, stepPolicy, stepConfirm, holdsForBoth,
        otherTypistPrefers, otherTypistHasNone, finishes, watches, timesArePicks, missed, namedOtherwise, notInCatalog,
        neverAnswered, crowdedOut, notMatched, failures, restsOnGuesses

    package var phrase: Phrase {
        switch self {
        case .withMatcher: Phrase("{{policy}} with {{matcher}}", "{{policy}}（照合は {{matcher}}）")
        case .noTargetShown: Phrase("No run ever showed a target.", "どの設定でも、目的の行は一度も表示されませんでした。")
        case .noTargets:
            Phrase(
                "The traces have no targets, so compare response times and queries.",
                "入力データに目的の行の指定がないため、応答時間とリクエスト数で比べてください。")
        case .onlyRun:
            Phrase(
                "{{run}} shows the target after {{time}} at the median, for {{queries}} queries a search.",
                "{{run}} では、目的の行が表示されるまで {{time}}（中央値）かかり、リクエストは検索 1 回あたり {{queries}} 件です。")
        case .fastest:
            Phrase(
                "Fastest: {{run}} shows the target after {{time}} at the median, for {{queries}} queries a search.",
                "最も速いのは {{run}} です。目的の行が表示されるまで {{time}}（中央値）、リクエストは検索 1 回あたり {{queries}} 件です。")
        case .soonerThanCommitOnly:
            Phrase(
                "That is {{gain}} ({{share}}%) sooner than commit-only, which sends {{queries}}.",
                "確定時だけ検索する場合（リクエスト {{queries}} 件）より {{gain}}（{{share}}%）早く表示されます。")
        case .noSoonerThanCommitOnly:
            Phrase(
                "That is not clearly sooner than commit-only, so when to ask is not the problem here. Look at how the search matches half-typed text.",
                "確定時だけ検索する場合と比べて、はっきりした差はありません。問題は検索のタイミングではないので、入力途中の文字列の照合を見直してください。")
        case .assumesIME:
            Phrase(
                "This assumes a search that follows half-typed text, as the ime matcher does. If yours compares names alone, add --matcher contains --matcher ime.",
                "この結果は、検索が入力途中の文字列にも対応していること（ime 照合）を前提としています。名前だけを比べる検索なら、--matcher contains --matcher ime を付けて比べてください。"
            )
        case .nameToday:
            Phrase(
                "Name what you ship now with --today, as in --today debounce:300, to see what a change would gain.",
                "現在の設定を --today debounce:300 のように指定すると、変更の効果がわかります。")
        case .assumedToday:
            Phrase(
                "That takes today to be {{run}}; --today names yours.", "現状を {{run}} と仮定しています（実際の設定は --today で指定できます）。")
        case .standIn:
            Phrase(
                "Other policies were replayed with {{matcher}} standing for the measured box's own search; --matcher or --backend names another.",
                "ほかの方式は、計測した検索ボックスの照合を {{matcher}} 相当とみなして計算しています（--matcher または --backend で変更できます）。")
        case .couldWait:
            Phrase(
                "Today a customer waits {{before}} for the row they want. They could wait {{after}}, for {{queries}} requests a search against {{queriesToday}}.",
                "現在、目的の行が表示されるまで {{before}} かかっています。改善すれば {{after}} になり、検索 1 回あたりのリクエストは {{queriesToday}} 件から {{queries}} 件になります。"
            )
        case .couldFind:
            Phrase(
                "Today a customer never sees the row they want. They could see it after {{after}}, for {{queries}} requests a search.",
                "現在は目的の行が表示されません。改善すれば {{after}} で表示され、リクエストは検索 1 回あたり {{queries}} 件です。")
        case .keepToday:
            Phrase(
                "Keep what you have: a customer waits {{before}} for the row they want, and nothing tried here is clearly better.",
                "現状のままで問題ありません。目的の行が表示されるまで {{before}} で、今回試した中にはっきり優れたものはありませんでした。")
        case .todayAlone:
            Phrase(
                "Today a customer waits {{before}} for the row they want, for {{queries}} requests a search.",
                "現在、目的の行が表示されるまで {{before}} かかり、リクエストは検索 1 回あたり {{queries}} 件です。")
        case .gainsApart:
            Phrase(
                "A better policy alone gains {{policy}}, the ime matcher alone {{matcher}}, and both {{both}}.",
                "短縮できる時間は、タイミングだけの改善で {{policy}}、照合だけの改善で {{matcher}}、両方で {{both}} です。")
        case .gainOfPolicy: Phrase("The fastest policy gains {{policy}}.", "検索のタイミングを変えると、最大 {{policy}} 短縮できます。")
        case .neitherAlone: Phrase("Neither is worth much without the other.", "どちらか一方だけでは、あまり効果がありません。")
        case .mostlyMatcher: Phrase("Matching is worth more, so start there.", "照合の改善のほうが効果が大きいので、そちらから着手してください。")
        case .mostlyPolicy: Phrase("The policy is worth more, so start there.", "タイミングの改善のほうが効果が大きいので、そちらから着手してください。")
        case .findsMore:
            Phrase(
                "It also finds {{count}} of the targets that today's search misses.",
                "さらに、現状では見つからない目的の行のうち {{count}} 件が見つかるようになります。")
        case .restsOnGuesses:
            Phrase(
                "This rests on guessed readings, for {{count}} of the rows. A synthetic typist types the likeliest guess, so people who know better will find those rows later, or not at all. imesim keys marks them for correction.",
                "この結果は、推定した読み（{{count}} 行）に基づいています。合成した入力は最も確からしい読みを使うため、推定が誤っている行は、実際にはもっと遅く表示されるか、見つかりません。推定した行は imesim keys で確認して修正できます。"
            )
        case .needsCatalog:
            Phrase(
                "Give --catalog with the rows being searched to learn what better matching would gain.",
                "検索対象のデータを --catalog で渡すと、照合を改善した場合の効果もわかります。")
        case .blindSpots: Phrase("The backend does not find a row by {{kinds}}.", "このバックエンドは、{{kinds}}では目的の行を見つけられません。")
        case .blindSpot:
            Phrase(
                "{{kind}} ({{text}} for {{target}}: {{missed}} of {{tried}} tried)",
                "{{kind}}（例：「{{text}}」で「{{target}}」。{{tried}} 件中 {{missed}} 件）")
        case .readings: Phrase("its reading", "読み")
        case .pendingLetters: Phrase("text with pending letters", "ローマ字が残った入力")
        case .katakana: Phrase("katakana against hiragana", "ひらがなとカタカナの違う入力")
        case .blindSpotsWorth:
            Phrase(
                "Mending that is worth {{gain}} more than any change of policy.",
                "これを直すと、タイミングの変更だけの場合よりさらに {{gain}} 短縮できます。")
        case .stepMatch:
            Phrase(
                "Make the search follow half-typed text: store the output of imesim keys with each row, or search in the app with IMEMatching or createIndex (docs/backend.md).",
                "入力途中の文字列でも検索できるようにします。imesim keys の出力を各行と一緒に保存するか、アプリ内で IMEMatching または createIndex を使います（docs/backend.md）。"
            )
        case .stepPolicy:
            Phrase(
                "{{how}} That is {{policy}}: imesim ship writes it for the web (docs/javascript.md), and SearchDriver runs it in Swift (docs/driver.md).",
                "{{how}}この方式（{{policy}}）は、Web なら imesim ship（docs/javascript.md）、Swift なら SearchDriver（docs/driver.md）で導入できます。"
            )
        case .stepConfirm:
            Phrase(
                "Measure the result with imesim audit URL, or with IMETesting in Swift, and hold it in CI with imesim check.",
                "導入後は imesim audit URL（Swift なら IMETesting）で効果を測り、imesim check で CI に組み込みます。")
        case .holdsForBoth:
            Phrase(
                "That holds both for a typist who types to the end and for one who stops on noticing the row.",
                "この結論は、最後まで入力する人にも、目的の行に気づいた時点でやめる人にも当てはまります。")
        case .otherTypistPrefers:
            Phrase(
                "For a typist who {{typist}}, {{run}} would be the choice: {{time}}, for {{queries}} queries.",
                "ただし、{{typist}}には {{run}} が適しています（{{time}}、リクエスト {{queries}} 件）。")
        case .otherTypistHasNone:
            Phrase("For a typist who {{typist}}, no policy meets the goal.", "ただし、{{typist}}の場合は、目標を満たす方式がありません。")
        case .finishes: Phrase("types to the end", "最後まで入力する人")
        case .watches: Phrase("stops on noticing the row", "目的の行に気づいた時点でやめる人")
        case .timesArePicks: Phrase("Times run until the typist notices the row.", "時間は、入力した人が目的の行に気づくまでのものです。")
        case .missed:
            Phrase(
                "Under {{run}}, the times leave out {{count}} of {{total}} searches, whose target never shows.",
                "{{run}} では、{{total}} 件中 {{count}} 件の検索で目的の行が一度も表示されず、時間の集計から除いています。")
        case .namedOtherwise:
            Phrase(
                "In {{count}}, the row is named otherwise: {{evidence}} against the target {{target}} ({{trace}}). Make the targets and the rows' names agree.",
                "{{count}} 件は名前の違いが原因のようです（{{trace}}：目的は「{{target}}」、実際の行は「{{evidence}}」）。名前をそろえてください。")
        case .notInCatalog:
            Phrase(
                "In {{count}}, the catalog has no such row, as with {{target}} ({{trace}}).",
                "{{count}} 件は、カタログに該当する行がありません（{{trace}}：「{{target}}」）。")
        case .neverAnswered:
            Phrase(
                "In {{count}}, the last text is never answered, as with {{evidence}} ({{trace}}); --timeline shows why.",
                "{{count}} 件は、最後の入力に対する結果が表示されていません（{{trace}}：「{{evidence}}」）。--timeline で経過を確認できます。")
        case .crowdedOut:
            Phrase(
                "In {{count}}, other rows fill the screen, as when {{evidence}} is typed for {{target}} ({{trace}}). Rank exact names first.",
                "{{count}} 件は、ほかの行で画面が埋まっています（{{trace}}：「{{evidence}}」で「{{target}}」を検索）。完全一致を上位に並べてください。")
        case .notMatched:
            Phrase(
                "In {{count}}, the search does not return it, as when {{evidence}} is typed for {{target}} ({{trace}}). Check that the row exists, and its reading.",
                "{{count}} 件は、検索結果に含まれていません（{{trace}}：「{{evidence}}」で「{{target}}」を検索）。その行があるか、読みが正しいかを確認してください。")
        case .failures:
            Phrase(
                "Some queries failed and left the screen as it was, which makes these times worse.",
                "失敗したリクエストがあり、その間は画面が更新されないため、時間が長めに出ています。")
        }
    }
}
