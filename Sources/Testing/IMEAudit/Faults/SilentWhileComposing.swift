import IMEPolicy
import IMESupport

/// The box neither asks nor changes its rows while text is marked, however long the pause.
enum SilentWhileComposing: FaultCheck {
    static let title = Phrase("Nothing is searched until the text is committed", "確定するまで検索されません")
    static let sourceRoles: [SourceLine.Role] = [.checksComposition, .searches]

    static func find(with prober: Prober) async throws -> Fault? {
        guard prober.showsRows || prober.asks else { throw Obstacle.noSearch }
        let word = prober.word
        let pause = prober.pace.longestPause
        let probes = [prober.script.typing(word).probe, prober.script.typing(prober.longWord).waiting(pause).probe]
        for probe in probes {
            let log = try await prober.play(probe)
            guard log.searches.isEmpty, log.screens.allSatisfy({ $0.rows == log.initialRows }) else { return nil }
        }
        let paste = prober.script.pasting(word.text).probe
        let rows = try await prober.play(paste).finalRows
        let aSearch = Phrase("a search for {{text}}, as when it is pasted", "貼り付けたときと同じように{{text}}が検索される")
        let silence = Phrase(
            "no request and no change of rows, even after {{seconds}} s", "{{seconds}} 秒待っても、リクエストも結果の変化もない")
        return Fault(
            kind: .silentWhileComposing, probe: probes[0], control: paste,
            how: Phrase("then wait without committing", "確定せずに待つ"),
            expected: rows.isEmpty ? aSearch.filling(["text": word.text.inQuotes]) : rows.asRows(ofPasted: word.text),
            seen: silence.filling(["seconds": (pause / 1000).grouped()]))
    }

    static let fix = Fix(
        forPage: Phrase(
            "Search at every input event, composing or not. Vue's v-model waits for the commit.",
            "変換中も input イベントのたびに検索します。Vue の v-model は確定まで更新されません。"),
        forViewModel: Phrase(
            "Search the whole text, marked text included: listen to .editingChanged, or read the field about 100 ms "
                + "after shouldChangeTextIn.",
            "未確定の文字も含めて検索します。.editingChanged を受け取るか、shouldChangeTextIn の約 100 ms 後に入力欄を読んでください。"),
        javascript: .init(script: #"input.addEventListener("input", () => search(input.value));"#),
        react: .init(
            tag: "<input value={text} onChange={e => { setText(e.target.value); search(e.target.value); }} />"),
        vue: .init(tag: #"<input :value="text" @input="text = $event.target.value; search(text)">"#))
}
