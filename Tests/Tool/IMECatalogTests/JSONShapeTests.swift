import IMECatalog
import TestSupport
import Testing

/// G and S stand for the two rows.
private func read(_ json: String, _ adjust: (inout Catalog.Options) -> Void = { _ in }) throws -> Catalog {
    let text = json.replacing("G", with: #"{"name":"銀座","kana":"ぎんざ"}"#).replacing(
        "S", with: #"{"name":"渋谷","kana":"しぶや"}"#)
    return try Catalog(bytes: Array(text.utf8), adjust)
}

@Test(arguments: [
    #"{"version":2,"0":G,"1":S,"2":null}"#, #"{"title":"駅","0":G,"1":S}"#,
    #"{"meta":{"by":"x"},"ginza":G,"shibuya":S}"#,
    #"{"version":"1.0","ginza":G,"gone":null,"shibuya":S}"#, #"{"version":1,"銀座":"ぎんざ","渋谷":"しぶや"}"#, "[null,G,S]",
    #"[{"page":1,"items":[G]},{"page":2,"items":[S]},{"page":3,"items":[]}]"#,
    #"{"data":{"hits":[G]},"next":"a"}"# + "\n" + #"{"data":{"hits":[S]},"next":null}"#,
    "{\n\"items\":[G]\n}{\n\"items\":[S]\n}", "[[G],[S]]", "[G]\n[S]", #"{"pages":[{"items":[G]},{"items":[S]}]}"#,
    #"[{"1":G},{"2":S}]"#, #"{"東":{"一区":[G]},"西":{"三区":[S]}}"#, #"{"東":{"一区":[G]},"西":[S]}"#,
    #"{"総数":2,"東":[G],"西":[S]}"#, #"{"東":{"1":G},"西":{"2":S}}"#,
    #"{"東":{"count":1,"stops":[G]},"西":{"count":1,"stops":[S]}}"#,
    #"[{"name":"東","stops":[G]},{"name":"西","stops":[S]}]"#,
    #"[{"pref":"東京","wards":[{"ward":"中央","stops":[G]},{"ward":"西","stops":[S]}]}]"#,
    #"{"name":{"0":"銀座","1":"渋谷"},"kana":{"0":"ぎんざ","1":"しぶや"},"n":{"0":1.5,"1":null}}"#,
    #"{"拠点":{"7":"銀座","9":"渋谷"},"よみ":{"7":"ぎんざ","9":"しぶや"}}"#, #"{"name":["銀座","渋谷"],"kana":["ぎんざ","しぶや"]}"#,
    #"{"columns":["name","kana"],"index":[0,1],"data":[["銀座","ぎんざ"],["渋谷","しぶや"]]}"#,
    #"{"schema":{"fields":[{"name":"index"},{"name":"name"},{"name":"kana"}]},"data":[G,S]}"#,
    #"{"0":{"名称":"銀座","よみ":"ぎんざ"},"1":{"名称":"渋谷","よみ":"しぶや"}}"#,
    #"[{"name":"銀座","kana":"ぎんざ","lines":[{"name":"あ"}]},{"name":"渋谷","kana":"しぶや","at":[139.7016,35.6580]}]"#,
])
func rowsAreFoundInAnyShapeOfJSON(json: String) throws { #expect(try read(json).pairs == twoStops) }

@Test func aGroupsKeysAndMembersBecomeFacets() throws {
    let keyed = try read(#"{"東":{"一区":[G]},"西":{"三区":[S]}}"#)
    #expect(keyed.facets.map { [$0.name] + $0.cells } == [["key", "一区", "三区"], ["key2", "東", "西"]])
    let listed = try read(#"[{"name":"東","code":1,"stops":[G]},{"name":"西","code":2,"stops":[S]}]"#)
    #expect(listed.facets.map { [$0.name] + $0.cells } == [["group_name", "東", "西"], ["code", "1", "2"]])
}

@Test func whereBothLevelsHaveNamesTheChoiceIsSaidAndCanBeChanged() throws {
    let json = #"[{"name":"東","kana":"ひがし","stops":[G,S]}]"#
    #expect(try read(json).warnings == ["file: took 'name' for names, and not 'stops.name'"])
    #expect(try read(json) { $0.nameColumn = "stops.name" }.pairs == twoStops)
    #expect(try read(json) { $0.table = "stops" }.pairs == twoStops)
}

@Test func listsThatWereJoinedCanBeReadAlone() throws {
    let json = #"{"東":[G],"西":[S]}"#
    #expect(try read(json).warnings == ["file: read the rows in '東', '西' as one table"])
    #expect(try read(json) { $0.table = "西" }.names == ["渋谷"])
    #expect(try read(#"{"果物":[{"name":"林檎"}],"野菜":[{"name":"葱"}]}"#).names == ["林檎", "葱"])
}

@Test(arguments: [
    #"[{"name":"林檎","children":[{"name":"ふじ","children":[{"name":"小玉"}]}]},{"name":"桃"}]"#,
    #"[{"name":"林檎","data":[{"name":"重さ","value":1}]},{"name":"桃","data":[]}]"#,
    #"[{"商品名":"林檎","タグ":[{"name":"赤"}]},{"商品名":"桃","タグ":[{"name":"白"}]}]"#,
])
func aRowsOwnListDoesNotReplaceIt(json: String) throws { #expect(try read(json).names == ["林檎", "桃"]) }

@Test func aRecordWithoutRowsIsNamed() throws {
    let catalog = try read(#"[{"area":"東","stops":[G,S]},{"area":"西"}]"#)
    #expect(catalog.warnings == ["file: left out 1 record with no list of rows inside"])
}

@Test(arguments: [
    #"{"1":G,"2":{"kana":"しんじゅく"},"3":S}"#, #"{"1":G,"2":{},"3":S}"#, #"{"1":G,"2":{"name":null},"3":S}"#,
    #"{"1":G,"3":S,"2":{"tags":["駅","地下鉄","東京"]}}"#, #"{"ginza":G,"gone":{},"shibuya":S}"#,
    #"{"ginza":{"name":"銀座","kana":"ぎんざ","n":1},"shibuya":S,"other":{"n":2}}"#,
    #"{"ginza":{"name":"銀座","kana":"ぎんざ","n":1},"other":{"n":2},"shibuya":S}"#,
])
func aKeyedRowWithoutANameIsWarnedOf(json: String) throws {
    let catalog = try read(json)
    #expect(catalog.pairs == twoStops)
    #expect(catalog.warnings == ["file: left out 1 row without a name, the first on line 1"])
}

@Test(arguments: [#"{"meta":{"by":"x"},"ginza":G,"shibuya":S}"#, #"{"meta":{},"1":G,"2":S}"#])
func whatStandsBesideKeyedRowsIsNoRow(json: String) throws { #expect(try read(json).warnings == []) }

@Test(arguments: [
    #"{"stations":[G,S],"lines":[{"name":"山手線","kana":"やまのてせん"}]}"#,
    #"{"version":1,"店舗":[{"name":"銀座"},{"name":"渋谷"}],"担当者":[{"name":"山田"}]}"#,
])
func ofDifferentTablesTheLargestIsRead(json: String) throws {
    let catalog = try read(json)
    #expect(catalog.names == ["銀座", "渋谷"])
    #expect(catalog.warnings.contains { $0.contains("and not those in") })
}

@Test func aNameMayLookLikeAValue() throws {
    #expect(try read(#"{"items":["1984","林檎","桃"]}"#).names == ["1984", "林檎", "桃"])
    #expect(try read("[null]の扱い\nりんご\n").names == ["[null]の扱い", "りんご"])
}

@Test func aNumberKeepsItsDigits() throws {
    let catalog = try read(#"[{"name":"あ","id":1234567890123456789,"at":35.68123,"price":1.50}]"#)
    #expect(catalog.facets.flatMap(\.cells) == ["1234567890123456789", "35.68123", "1.50"])
}
