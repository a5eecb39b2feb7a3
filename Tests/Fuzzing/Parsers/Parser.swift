import IMEAudit
import IMEBrowser
import IMECatalog
import IMEComposition
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport
import IMESystem

/// Each reader of outside input, followed far enough to use what it read. Any input may throw; none may crash.
package enum Parser: String, CaseIterable, Sendable {
    case corpus, catalog, policy, script, romaji, dictionary, log, baseline, answers, template, reply
    case latencies, faults, storage, field, mozc, readings

    private static let fruits = Catalog(rows: [("林檎", "りんご"), ("スイカ", "")])
    private static let index = SearchIndex(fruits)
    private static let trace =
        #"{"id":"a","target":"林檎","events":[{"t":0,"key":"r"},{"t":90,"key":"i"},{"t":300,"key":"Space"},{"t":400,"key":"Enter"}]}"#

    /// Valid inputs for a fuzzer to start from.
    package var samples: [String] {
        switch self {
        case .corpus:
            [
                Self.trace,
                #"{"id":"b","keyboard":"toggle","events":[{"t":0,"key":"は"},{"t":1,"key":"Modifier"},{"t":2,"key":"Tap:林檎"}]}"#,
                #"[{"version":1,"id":"c","events":[{"t":0,"before":"\ud83c\udf4e","marked":"り"},{"t":1,"action":"text-to-token","facet":"a","value":"b"},"#
                    + #"{"t":2,"action":"save"},{"t":3,"action":"delete-token","index":0},{"t":4,"action":"restore"}]}]"#,
            ]
        case .catalog:
            [
                "一覧\n\nname,reading,weight,kind\r\n\"林檎, Fes\",ﾘﾝｺﾞ,\"1,200\",a|b\r\n", "銀座;ぎんざ\n渋谷;しぶや\n",
                #"[{"name":"りす","tags":["a",1]}]"#,
            ]
        case .policy:
            [
                "debounce:0..200/100,max-wait=150,leading,distinct,min-length=2",
                "lodash-throttle:50,trailing=false,cache", "ime-aware:10,page=1,eager",
            ]
        case .script:
            [
                "kitte{ArrowLeft}{Backspace}Ab{F10}{F9}{Escape}toukyounoeki{Space}{Shift+ArrowLeft}{Shift+ArrowRight}{Ctrl+ArrowDown}{Tab}{Tap}{{}1.-{Home}{Delete}"
            ]
        case .romaji: ["ka\tか\nkk\tっ\tk\nn\tん\nna\tな\n;\t$\nK\tカ\n"]
        case .dictionary:
            [";; note\nかな /仮名;x/(a)/\nはしr /走/\n", "かな\t金\t名詞\n", "# Gboard Dictionary version:1\nかな\t金\tja-JP\n"]
        case .log:
            [
                "time,text,marked_start,marked_end\n0,🍎り,2,3\n5,り,-1,-1\n",
                #"{"t":1,"type":"compositionstart","value":"🍎","selectionStart":2,"selectionEnd":2}"# + "\n"
                    + #"{"t":2,"type":"input","isComposing":true,"data":"り","value":"🍎り"}"# + "\n"
                    + #"{"t":3,"type":"compositionend","value":"🍎り"}"#,
            ]
        case .baseline:
            [
                #"{"version":1,"runs":[{"policy":"live","matcher":"ime","summary":{"ends_stale":0,"trace_count":1,"#
                    + Metric.names.map { #""\#($0)":{"mean":1,"p50":1,"p95":null,"missing":0}"# }.joined(separator: ",")
                    + "}}]}"
            ]
        case .answers: [#"{"version":1,"text":"り","scope":{"facet":"a","value":"b"},"latency_ms":5,"rows":["林檎"]}"#]
        case .template:
            [
                "http://127.0.0.1/駅 %?q={query:lucene}&k=${KEY}",
                "http://127.0.0.1/{keys}\t{}\n{\"q\":\"{query:url}\",\"n\":{limit}}",
            ]
        case .reply: [#"{"errors":[],"_shards":{"failed":0},"hits":[{"fields":{"name.ja":["林檎",1]}},{},null]}"#]
        case .latencies: ["text\tms\nり\t80\n\"り\"\"ん\"\t1,200\n"]
        case .faults:
            [
                #"{"version":1,"known_faults":[{"page":"/","input":"q","kind":"lost-commit","orders":["safari"],"#
                    + #""input_languages":["ja","ko"]}]}"#
            ]
        case .storage:
            [
                #"{"cookies":[{"name":"a","value":"b","domain":"localhost","expires":-1}],"origins":[{"#
                    + #""origin":"http://localhost","localStorage":[{"name":"c","value":"{\"token\":[\"d\"]}"}]}]}"#
            ]
        case .field:
            [
                #"{"version":1,"focused":true,"text":"り","tokens":[{"facet":"a","value":"b","label":"c"}],"#
                    + #""scope":{"facet":"d","value":"e"}}"#
            ]
        case .mozc: [#"((emacs-session-id . 1)(output . ((consumed . t)(preedit . ((segment ((value . "り\"")))))))"#]
        // A name, and then MeCab's analysis of it.
        case .readings:
            [
                "東京１，２００本\n0\t6\t3003\t*\t固有名詞\t地域\tトウキョウ\n21\t24\t5000\t*\t接尾\t助数詞\tホン\n",
                "佐々木 A4 0.25mg 007号 30000008百 三ヶ月\n",
            ]
        }
    }

    package func read(_ bytes: [UInt8]) throws {
        let file = try TextFile(name: "input", bytes: bytes)
        let text = String(decoding: file.bytes, as: UTF8.self)
        var settings = TypingSettings()
        switch self {
        case .corpus: try Self.replay(Corpus(files: [file]))
        case .log: try Self.replay(Corpus(importing: [file], origin: .unknown, target: nil))
        case .policy: try Self.replay(policies: Array(Policy.expanding(text).prefix(3)))
        case .baseline:
            _ = try Gate(baseline: Baseline(file: file)).failures(in: Self.replay(policies: [Policy("live")]))
        case .answers: _ = try SavedAnswers(file: file).fileText
        case .latencies: _ = try Latency.table(in: file)
        case .faults: _ = try KnownFaults(file: file).fileText
        case .storage: _ = try StorageState(JSON(file: file))
        case .field:
            var field = SearchField()
            try field.restore(from: text)
            _ = field.saved
        case .mozc: _ = SExpression(bytes)["output"].first?.text("consumed")
        case .readings:
            let name = text.unicodeScalars.prefix { $0 != "\n" }.prefix(200)
            let words = file.bytes.withUnsafeBufferPointer { MeCab.words(in: $0[...]) }
            _ = ReadingLattice(Array(name), words: words).readings(most: 8)
        case .template:
            let parts = text.split(separator: "\t", maxSplits: 1).map(String.init)
            let template = try RequestTemplate(
                url: parts.first ?? "", body: parts.dropFirst().first, headers: [], environment: ["KEY": "%s"])
            _ = try template.request(for: SearchRequest(text: "り\"ｎ"), limit: 10)
        case .reply:
            let reply = try JSON(file: file)
            // A failure that the reply reports is an answer, not bad input.
            _ = try? ReplyPath("hits.*.fields.name.ja").find(in: reply)
        case .catalog:
            var options = Catalog.Options()
            options.usesMeCab = false
            let catalog = try Catalog(file: file, options: options)
            for matcher in [Matcher.imeToggle, .kana] {
                _ = SearchIndex(catalog, matcher: matcher).rows(
                    for: SearchRequest(text: catalog.names[0].prefix(50) + "ｋ"))
            }
        case .script:
            settings.convertsLive = bytes.count.isMultiple(of: 5)
            settings.keyboard =
                bytes.count.isMultiple(of: 2) ? .romaji : Keyboard.allCases[bytes.count / 2 % Keyboard.allCases.count]
            try Self.type(String(text.prefix(200)), settings)
        case .romaji:
            settings.table = try RomajiTable(file: file)
            _ = SearchIndex(Self.fruits, matcher: .ime, requiresAllTags: false, table: settings.table).rows(
                for: SearchRequest(text: "りk"))
            try Self.type(
                "kkan;nK{ArrowLeft}{Backspace}ak{F10}{F7}{Escape}{Space}{Shift+ArrowLeft}{Ctrl+ArrowDown}{Escape}nak",
                settings)
        case .dictionary:
            settings.converter = LayeredConverter(dictionaries: [try WordList(file: file)])
            try Self.type("kana{Space}{Space}ka{Tab}", settings)
        }
    }

    private static func type(_ script: String, _ settings: TypingSettings) throws {
        let field = try TypingField(settings)
        for key in try Key.script(script) { try field.press(key) }
    }

    @discardableResult
    static func replay(_ corpus: Corpus? = nil, policies: [Policy]? = nil) throws -> [Run] {
        let corpus = try corpus ?? Corpus(files: [TextFile(name: "trace", text: trace)])
        let simulation = Simulation(corpus: corpus, backends: [index], typing: TypingSettings())
        let experiment = try Experiment(simulation, policies: policies ?? [Policy("ime-aware")])
        let runs = try experiment.run(experiment.trials, keeping: .playback)
        _ = Timeline(runs: runs).text(style: Style(isEnabled: false))
        return runs
    }
}
