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
    #"{"east":{"chuo":[G]},"west":{"shibuya":[S]}}"#, #"{"総数":2,"東":[G],"西":[S]}"#, #"{"東":{"1":G},"西":{"2":S}}"#,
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
    let json = #"{"east":[G],"west":[S]}"#
    #expect(try read(json).warnings == ["file: read the rows in 'east', 'west' as one table"])
    #expect(try read(json) { $0.table = "west" }.names == ["渋谷"])
}

@Test func aNumberKeepsItsDigits() throws {
    let catalog = try read(#"[{"name":"あ","id":1234567890123456789,"at":35.68123,"price":1.50}]"#)
    #expect(catalog.facets.flatMap(\.cells) == ["1234567890123456789", "35.68123", "1.50"])
}
