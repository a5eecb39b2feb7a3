import IMECatalog
import TestSupport
import Testing

private func book(_ text: String, merging ranges: [String] = []) -> [UInt8] {
    workbook(sheets: [("a", sheetRows(text) + ranges.map { #"<mergeCell ref="\#($0)"/>"# }.joined())])
}

@Test(arguments: [
    "名称,よみ\nStop name,Sound\n銀座,ぎんざ\n渋谷,しぶや\n\n※4月現在\n総務課",
    "名称,よみ,数\n銀座,ぎんざ,1\n渋谷,しぶや,2\n合計,ごうけい,3",
    "名称,よみ\nname,kana\n銀座,ぎんざ\n渋谷,しぶや", "番号,名称,\n,漢字,カナ\n1,銀座,ギンザ\n2,渋谷,シブヤ",
    "番号,施設,\n,名称,フリガナ\n1,銀座,ギンザ\n2,渋谷,シブヤ", "名称,よみ,価格\n必須,全角で入力,円\n銀座,ぎんざ,1\n渋谷,しぶや,2",
    "名称,よみ,数\n銀座,ぎんざ,1\n小計,,1\n渋谷,しぶや,2\n合　計,,3件\n※税込,,", "地区,名称,よみ\n東,銀座,ぎんざ\n東,小計,\n西,渋谷,しぶや\n合計,2,",
    "名称,よみ,数\n合計,,3\n銀座,ぎんざ,1\n渋谷,しぶや,2", "名称,よみ\n銀座,ぎんざ\n渋谷,しぶや\n合計（2件）,",
    "名称,よみ,,地区,件数\n銀座,ぎんざ,,東,1\n渋谷,しぶや,,西,1\n,,,南,0", "名称,件数,,名称,よみ\n東,2,,銀座,ぎんざ\n,,,渋谷,しぶや",
    "名称,よみ,,名称,よみ\n銀座,ぎんざ,,渋谷,しぶや", "名称,よみ,名称,よみ\n銀座,ぎんざ,渋谷,しぶや",
    "name,名称,名称_カナ\n,銀座,ギンザ\n,渋谷,シブヤ", "name,reading,カナ\n銀座,,ギンザ\n渋谷,,シブヤ", "name,拠点,よみ\n,銀座,ぎんざ\n,渋谷,しぶや",
    "分別,よみ,品目\n可燃,ぎんざ,銀座\n不燃,しぶや,渋谷", "name,よみ,カナ\n銀座,き,ギンザ\n渋谷,し,シブヤ",
])
func aSheetAsPeopleLayItOutGivesItsList(text: String) throws {
    #expect(try Catalog(bytes: book(text)).pairs == twoStops)
    #expect(try Catalog(bytes: Array(text.utf8)).pairs == twoStops)
}

@Test func aMergedCellHoldsForEachOfItsRows() throws {
    let text = "一覧,,\n地区,名称,\n,漢字,カナ\n東,銀座,ギンザ\n,渋谷,シブヤ"
    let catalog = try Catalog(bytes: book(text, merging: ["A1:C1", "A2:A3", "B2:C2", "A4:A9"]))
    #expect(catalog.pairs == twoStops)
    #expect(catalog.facets.map { [$0.name] + $0.cells } == [["地区", "東", "東"]])
}

@Test func aNameMergedOverRowsIsOneEntryWithTheirTags() throws {
    let catalog = try Catalog(bytes: book("名称,よみ,曜日\n銀座,ぎんざ,月\n,,火\n渋谷,しぶや,水", merging: ["A2:A3", "B2:B3"]))
    #expect(catalog.pairs == twoStops && catalog.facets[0].cells == ["月|火", "水"])
}

@Test func whatOnlyLooksLikeLayoutIsKept() throws {
    #expect(try catalog("name,reading\n名前,なまえ\n合計,ごうけい\n小計,しょうけい\n").count == 3)
    #expect(try catalog("name,kana,roman\n金沢,かなざわ,Kanazawa\n銀座,ぎんざ,Ginza\n").count == 2)
    #expect(try catalog("name,kind\n林檎,果物\nみかん,フルーツ\n").count == 2)
    #expect(try catalog("name,price\n時計,1\n計,2\n会計,3\n").count == 3)
    #expect(try catalog("name,kana,,備考\n銀座,ぎんざ,,\n渋谷,しぶや,,工事中\n").facets.last?.cells == ["", "工事中"])
    #expect(try catalog("name,reading\n木,き\n目,め\n").readings == ["き", "め"])
    #expect(try catalog("名称,よみ\n仮名,かな\n銀座,ぎんざ\n") { $0.hasHeader = true }.count == 2)
}

@Test(arguments: [
    ("Title | Home\nAbout\nNews | Site\nContact\nHelp\n", 5),
    ("name,reading\nA|B,えー\n---\nりんご,りんご\n", 3),
    ("| name | reading |\n|---|---|\n| 林檎 | りんご |\n| - | - |\n| 桃 | もも |\n", 3),
    ("| name | reading |\n|-|-|\n| 林檎 | りんご |\n", 1),
])
func barsAndDashesInNamesLoseNoRow(text: String, count: Int) throws { #expect(try catalog(text).count == count) }

@Test func linesWithoutABarAreNoRemark() throws {
    #expect(try catalog("name|reading\n林檎|りんご\n桃\n梨\n").names.suffix(2) == ["桃", "梨"])
}

@Test(arguments: ["林檎,NULL,NULL", "林檎,#N/A,時価", "Apple,apple,open", "名前,なまえ,名称", "海老名,不明,未定"])
func anOddFirstEntryIsNoSecondHeader(row: String) throws {
    #expect(try catalog("name,reading,id\n\(row)\n大阪,おおさか,100\n京都,きょうと,200\n").count == 3)
}

@Test func entriesThatResembleTotalsOrNotesAreKept() throws {
    #expect(try catalog("name,code,unit\n累計,1,円\n売上,2,円\n原価合計,3,\n粗利,4,円\n").count == 4)
    #expect(try catalog("name,price\n林檎,1\n桃,2\n果物合計,3\n").count == 2)
    #expect(try catalog("name,reading\n著者,ちょしゃ\n出典,\n引用,\n脚注,\n").count == 4)
    #expect(try catalog("name,reading,price\n林檎,りんご,100\n※限定 桃,,\n").count == 2)
}

@Test(arguments: ["合計", "小計"])
func aTotalInTheMiddleIsLeftOutWithAWarning(name: String) throws {
    let text = "name,reading,price\n林檎,りんご,1\n\(name),,5\n桃,もも,2\n"
    let read = try catalog(text)
    #expect(read.names == ["林檎", "桃"])
    #expect(read.warnings.contains { $0.contains("left out 1 row of totals, the first on line 3; to keep such rows") })
    #expect(try catalog(text) { $0.hasHeader = true }.names == ["林檎", name, "桃"])
}

@Test func totalsAndNotesCanBeKept() throws {
    let text = "name,reading\n林檎,りんご\n合計,1\n\n※税込\n"
    #expect(try catalog(text).warnings.count { $0.contains("set the header to yes") } == 2)
    #expect(try catalog(text) { $0.hasHeader = true }.count == 3)
    #expect(try catalog(text) { $0.nameColumn = "1" }.count == 3)
}

@Test func aSpacerColumnSplitsNothingOff() throws {
    let brands = try catalog("name,reading,,brand,brand_kana\n林檎,りんご,,青森,あおもり\n桃,もも,,,\n")
    #expect(brands.facets.last?.cells == ["あおもり", ""])
    #expect(try catalog("name,,reading,price\n林檎,,りんご,1\n桃,,,\n梨,,,\n柿,,,\n").readings[0] == "りんご")
}

@Test func aDoubtfulColumnOfNamesIsSaidOrKept() throws {
    let kinds = try catalog("品目,製品\n果物,林檎\n果物,桃\n")
    #expect(kinds.warnings.contains { $0.hasSuffix("took 品目 for names, though 製品 has more distinct values") })
    #expect(try catalog("name,title\n林檎,部長\n,課長\n,係長\n").names == ["林檎"])
}

@Test func aFormulaWithNoSavedValueIsNamed() throws {
    func read(name: String, reading: String) throws -> Catalog {
        try Catalog(bytes: workbook(sheets: [("a", sheetRows("name,kana\nすし,すし") + "<row>\(name)\(reading)</row>")]))
    }
    let unsaved = "<c><f>A9&amp;B9</f><v/></c>"
    let saved = #"<c t="str"><f>A9</f><v>そば</v></c>"#
    #expect(
        errorText { try read(name: unsaved, reading: "") }?.hasPrefix("file:3: name has a formula with no saved")
            == true)
    #expect(try read(name: saved, reading: unsaved).warnings.first?.hasPrefix("file:3: kana has a formula") == true)
    #expect(try read(name: saved, reading: #"<c t="str"><f>""</f><v></v></c>"#).warnings == [])
}
