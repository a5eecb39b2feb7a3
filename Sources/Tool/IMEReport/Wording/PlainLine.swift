import IMESupport

/// Policies and matchers in plain words.
package enum PlainLine: Wording {
    case commitOnly, live, earlyRead, delayedRead, debounce, throttle, imeAware, imeLive, observed, custom
    case narrows, leading, onChange, onCommit, skipPending
    case contains, prefix, caseless, kana, ime, ownSearch

    package var phrase: Phrase {
        switch self {
        case .commitOnly: Phrase("Search only when the text is committed.", "文字を確定したときだけ検索します。")
        case .live: Phrase("Search at every key.", "キーを押すたびに検索します。")
        case .earlyRead:
            Phrase("Search at every key, for the text from before that key.", "キーを押すたびに、その 1 つ前の文字列で検索します。")
        case .delayedRead: Phrase("Search {{delay}} after every key.", "キーを押すたびに、{{delay}} 後に検索します。")
        case .debounce: Phrase("Search once typing has paused for {{delay}}.", "入力が {{delay}} 止まったら検索します。")
        case .throttle:
            Phrase("Search at most once every {{delay}} while typing goes on.", "入力中は最大で {{delay}} に 1 回検索します。")
        case .imeAware:
            Phrase(
                "Search while the text is still being typed, but only when the answer is likely to be of use.",
                "入力の途中でも、結果が役に立ちそうなときだけ検索します。")
        case .imeLive:
            Phrase(
                "Search from the first key, unless an earlier answer will do.",
                "最初のキーから検索します。ただし、取得済みの結果で足りるときは検索しません。")
        case .narrows: Phrase("Narrow the rows already fetched, without asking again.", "取得済みの結果は、再検索せずに手元で絞り込みます。")
        case .leading: Phrase("Also search at the first key after a pause.", "入力が止まった後の最初のキーでも検索します。")
        case .onChange: Phrase("Count only keys that change the text.", "文字列が変わるキーだけを対象にします。")
        case .onCommit: Phrase("Look only at committed text.", "確定済みの文字列だけを対象にします。")
        case .skipPending: Phrase("Leave out letters that are not yet kana.", "かなになる前のローマ字は除きます。")
        case .observed: Phrase("The search box as it was measured.", "実際に計測した検索ボックスです。")
        case .custom: Phrase("A policy of your own.", "独自の方式です。")
        case .contains:
            Phrase("Finds a row only if its name contains the text as typed.", "入力した文字列をそのまま名前に含む行だけが見つかります。")
        case .prefix: Phrase("Finds a row only if its name starts with the text.", "入力した文字列で名前が始まる行だけが見つかります。")
        case .caseless:
            Phrase("Finds a row if its name contains the text, whatever the case.", "大文字と小文字を区別せず、文字列を名前に含む行が見つかります。")
        case .kana: Phrase("Finds a row by its name or reading, in either kana.", "ひらがなとカタカナを区別せず、名前か読みで見つかります。")
        case .ime:
            Phrase(
                "Finds a row from half-typed text such as しんｊ, by its name or reading.",
                "「しんｊ」のような入力途中の文字列でも、名前か読みで見つかります。")
        case .ownSearch: Phrase("Your own search.", "現在お使いの検索です。")
        }
    }
}
