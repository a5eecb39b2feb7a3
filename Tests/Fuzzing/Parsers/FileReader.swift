import IMECatalog
import IMEComposition
import IMEPolicy
import IMESupport
import TestSupport

/// Catalogs and query logs in their several containers. A checksum would stop nearly every change to a zip, so what is
/// inside one is fuzzed as text, with a form feed between the parts, and zipped afresh.
enum FileReader: String, CaseIterable, Sendable {
    case table, drawn, queries, archive, workbook, feed

    /// A station, its platform and its entrance.
    private static let stops = "stop_id,stop_name,location_type,parent_station\n1,緑,1,\n2,緑 1,0,1\n3,北口,2,1\n"

    var samples: [[UInt8]] {
        switch self {
        case .table:
            [
                #"{"data":{"01":{"name":{"ja":"（株）　緑Ａ","kana":"(ｶﾌﾞ) ﾐﾄﾞﾘｴ-|ﾘﾖｸ"},"tags":[{"a":1}]}}}"#,
                #"{"a":[{"b":[{"name":"りす"}]}],"c":[["りす","栗鼠"]]}"#, "!ATOK\nかな\t仮名\t名詞*\n", "かな /仮名/\n",
                #"{"name":{"0":"りす","1":"くま"},"n":{"0":1.50,"1":null}}"#,
                #"[{"name":"東","items":[{"name":"りす"}]},null]"#,
                "名称,,,地区,数\n漢字,カナ,,東,1\nりす,リス,,,\nくま,クマ,,,\n合計,2,,,\n※注,,,,\n",
                #"{"a":{"name":"りす","n":1},"b":{"n":2},"c":{"name":"くま"},"d":{}}"#,
                "# Gboard Dictionary version:1\nomw\tOn my way\t\n\tすし\tja-JP\nぎんざ\t銀座\t\n",
                "01101,ﾐﾄﾞﾘｼﾖｳｼﾞ,緑商事,北海道,市,町,１,0608611,060,札幌,0,0,0\n",
                "01101,060,0600001,ﾄ,ｼ,ﾏﾁ(1,北海道,市,町（１,0,0,0,0,0,0\n01101,060,0600001,ﾄ,ｼ,2),北海道,市,２）,0,0,0,0,0,0\n",
            ].map { Array($0.utf8) }
                // ほ /𩸽/ in EUC-JIS-2004
                + [
                    Array(";; -*- coding: euc-jis-2004 -*-\n".utf8) + [
                        0xA4, 0xDB, 0x20, 0x2F, 0x8F, 0xFD, 0xCC, 0x2F, 0x0A,
                    ]
                ]
        case .drawn:
            [
                " name | n\n---+---\n りす | 1\n(1 row)\n", "name|n\nりす|1\n(1 行)\n",
                "+------+---+\n| name | n |\n+------+---+\n| りす | 1 |\n+------+---+\n1 row in set\n",
                "┌──────┬───┐\n│ name │ n │\n├──────┼───┤\n│ りす │ 1 │\n└──────┴───┘\n",
                "| name | tags |\n|:--|--:|\n| りす | a\\|b |\n| くま | - |\n",
            ].map { Array($0.utf8) }
        case .queries:
            [
                "# ---\n\n検索キーワード,イベント数,target\n,9,,total\nりんご,9,林檎\n\n# More\na,b\n", "      9 す,し\n      2 \n",
                "1,すし,5\n2,そば,3\n3,うどん,1\n",
            ].map { Array($0.utf8) }
        case .archive:
            [
                zipped([("a/b.csv", "name\nすし\n"), ("README", "")]),
                // "a\n" in gzip
                [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3, 0x4B, 0xE4, 2, 0, 7, 0xA1, 0xEA, 0xDD, 2, 0, 0, 0],
            ]
        case .workbook:
            [
                Array(
                    (#"<si><t>緑_x000D_</t><rPh sb="0" eb="1"><t>ミドリ</t></rPh></si>"# + "\u{C}"
                        + sheetRows("name,weight")
                        + #"<row r="3"><c r="A3" t="s"><v>0</v></c><c><v>1.5</v></c></row>"#).utf8),
                Array(
                    ("\u{C}" + sheetRows("name,day,note\nりす,月\n,火")
                        + #"<row><c t="str"><f>A9</f><v>くま</v></c><c><f>B9</f></c><c t="b"><v>1</v></c></row>"#
                        + #"<mergeCell ref="A2:A3"/>"#).utf8),
            ]
        case .feed:
            [
                "trans_id,lang,translation\n緑,ja-Hrkt,みどり\n",
                "table_name,field_name,language,translation,record_id\nstops,stop_name,ja-Hrkt,みどり,1\n",
            ]
            .map { Array((Self.stops + "\u{C}" + $0).utf8) }
        }
    }

    func read(_ bytes: [UInt8]) throws {
        func parts() throws -> [String] {
            String(decoding: try TextFile(name: "input", utf8: bytes).bytes, as: UTF8.self).unicodeScalars
                .split(separator: "\u{C}", omittingEmptySubsequences: false).map(String.init) + [""]
        }
        let file: [UInt8] =
            switch self {
            case .table, .drawn, .queries, .archive: bytes
            case .workbook: try TestSupport.workbook(strings: parts()[0], sheets: [("a", parts()[1])])
            case .feed: try zipped([("stops.txt", parts()[0]), ("translations.txt", parts()[1])])
            }
        var options = Catalog.Options()
        options.usesMeCab = false
        options.isQueryList = self == .queries
        if self == .table {
            options.nameColumn = "a.b.name"
            _ = try? Catalog(name: "input", bytes: file, options: options)
            options.nameColumn = nil
        }
        let catalog = try Catalog(name: "input", bytes: file, options: options)
        var settings = TypingSettings()
        settings.convert(using: [catalog])
        _ = try Synthesizer(settings: settings).traces(for: Synthesizer.intents(in: catalog), count: 1, seed: 1)
    }
}
