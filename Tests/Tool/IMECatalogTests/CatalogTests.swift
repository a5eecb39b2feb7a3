import IMECatalog
import IMEMatching
import IMESupport
import TestSupport
import Testing

func catalog(_ text: String, name: String = "a.csv", _ adjust: (inout Catalog.Options) -> Void = { _ in }) throws
    -> Catalog
{
    var options = Catalog.Options()
    options.usesMeCab = false
    adjust(&options)
    return try Catalog(file: TextFile(name: name, text: text), options: options)
}

private func rows(_ catalog: Catalog) -> [String] { zip(catalog.names, catalog.readings).map { "\($0) \($1.folded)" } }

@Test(arguments: [
    "name,reading\n銀座,ぎんざ\n渋谷,しぶや\n",
    "\u{FEFF} Name ; Reading \r\n\"銀座\" ; き\u{3099}んさ\u{3099}\r\n\r\n渋谷;しぶや\r\n;\r\n",
    "ﾌﾘｶﾞﾅ\t商品名\nｷﾞﾝｻﾞ\t銀座\nｼﾌﾞﾔ\t渋谷",
    "店舗一覧\n出力日,2026-01-05\n\nid,名称,名称（カナ）\n1,銀座,ギンザ\n2,渋谷,シブヤ\n",
    "pref,city,citykana\n東京都,銀座,ぎんざ\n東京都,渋谷,しぶや\n",
    "銀座,ぎんざ\n渋谷,しぶや\n",
    "name,reading,weight\n銀座,ぎんざ,2\n渋谷,しぶや,1\n合計,,3\n",
    "1,ぎんざ,銀座\n2,しぶや,渋谷\n",
    "商品名,分類,フリガナ（全角）\n銀座,1,ギンザ\n渋谷,2,シブヤ\n",
    "地名,発音\n銀座,ぎんざ\n渋谷,しぶや\n",
    "一覧,\n,\n銀座,ぎんざ\n渋谷,しぶや\n",
    "name,reading\n銀座,ぎんざ\nname,reading\n渋谷,しぶや\n",
    #"[{"name":"銀座","reading":"ぎんざ"},{"reading":"しぶや","name":"渋谷"}]"#,
    #"{"name":"銀座","reading":"ぎんざ"}"# + "\n" + #"{"name":"渋谷","reading":"しぶや"}"#,
    #"{"hits":[{"名前":"銀座","よみ":"ぎんざ"},{"名前":"渋谷","よみ":"しぶや"}]}"#,
])
func aCatalogReadsTheSameHoweverItWasSaved(text: String) throws {
    #expect(try rows(catalog(text)) == ["銀座 ぎんざ", "渋谷 しぶや"])
}

@Test func aWordThatCouldBeAHeaderIsARowFurtherDown() throws {
    #expect(try catalog("りんご\n名前\n[PR] みかん\n", name: "a.txt").names == ["りんご", "名前", "[PR] みかん"])
    #expect(try catalog("銀座,ぎんざ\n名前,なまえ\n").names == ["銀座", "名前"])
}

@Test func columnsCanBeNamedByNumber() throws {
    let text = "13,ﾄｳｷｮｳ,ｷﾞﾝｻﾞ,東京,銀座\n13,ﾄｳｷｮｳ,ｼﾌﾞﾔ,東京,渋谷\n"
    #expect(errorText { try catalog(text) }?.contains("cannot tell which column holds the names") == true)
    #expect(try rows(catalog(text) { ($0.nameColumn, $0.readingColumn) = ("5", "3") }) == ["銀座 ぎんざ", "渋谷 しぶや"])
}

@Test func badCatalogsNameTheLineAndTheCause() {
    #expect(
        errorText { try catalog("name,reading\na,あ\nb,c,い\n") }?.hasPrefix("a.csv:3: 3 cells where the table has 2")
            == true)
    #expect(errorText { try catalog("name,reading\n") } == "a.csv: the catalog has no rows with a name")
    #expect(
        errorText { try catalog("name,kana\na,あ\n") { $0.nameColumn = "nmae" } }?.contains("did you mean 'name'")
            == true)
    #expect(
        errorText { try catalog("name,n\na,1\nb,x\n") { $0.weightColumn = "n" } } == "a.csv:3: n 'x' is not a number")
}

@Test func aDoubtfulGuessIsSaid() throws {
    #expect(try catalog("会社名,フリガナ,氏名\n日本橋商事,ニホンバシショウジ,山田\n").warnings.joined().contains("though it follows 会社名"))
    #expect(try catalog("name,発音\n神戸,ごうど\n").warnings.joined().contains("perhaps 発音"))
    #expect(try catalog("name,reading\n蜜柑,#N/A\n").warnings.joined().contains("no reading for 1 name"))
    #expect(try catalog("銀座,ぎんざ\n渋谷,しぶや\n名前,よみ\n").names.first == "銀座")
}

@Test func aRowIsNotTakenForAWrapper() throws {
    #expect(try catalog(#"{"name":"りんご","variants":[{"name":"赤"}]}"#).names == ["りんご"])
}

@Test(arguments: [
    "query,count,position\nすし,1000,1.2\nうどん,10,48.5\n", "すし\t1000\nうどん\t10\n", "   1000 すし\n     10 うどん\n",
    "すし 1000\nうどん 10\n",
])
func aQueryListsCountsAreFound(text: String) throws {
    let queries = try catalog(text, name: "q.txt") { $0.isQueryList = true }
    #expect(queries.names == ["すし", "うどん"] && queries.weights == [1000, 10])
}

@Test func aCountThatIsNoNumberNamesItsLine() {
    #expect(
        errorText { try catalog("query,count\nすし,10\nそば,1.2K\n") { $0.isQueryList = true } }?.hasPrefix("a.csv:3:")
            == true)
}

@Test func whatIsLostIsSaidOnce() throws {
    let warnings = try catalog("name,kind\n銀座,a\n,b\n渋谷,c\nすし,d\n").warnings
    #expect(warnings.count == 2)
    #expect(
        warnings[0].contains("1 row without a name, the first on line 3")
            && warnings[1].contains("no reading for 2 names"))
}

@Test(.enabled(if: Outside.has("mecab"), "needs mecab and mecab-ipadic-utf8"))
func meCabSuppliesMissingReadings() throws {
    #expect(
        try rows(catalog("name\n東京駅\nすし\n渋谷 カフェ\n") { $0.usesMeCab = true }) == ["東京駅 とうきょうえき", "すし ", "渋谷 カフェ しぶやかふぇ"])
}

@Test(
    .enabled(
        if: Outside.hasFile("/usr/share/edict/edict") && Outside.hasFile("/usr/share/edict/enamdict"),
        "needs edict and enamdict"))
func theDefaultCatalogsReadingsAreInTheDictionaries() throws {
    let catalog = try Catalog(contentsOfFile: Repository.corpora("default/catalog.csv"))
    let scratch = try Scratch()
    let written = zip(catalog.names, catalog.readings).filter { $0.folded != $1 }
    try scratch.write("names", written.map { "\($0.0) [\n" }.joined())
    let entries = try Shell(
        "iconv -c -f EUC-JP -t UTF-8 /usr/share/edict/{edict,enamdict} | grep -Ff names | cut -d' ' -f1,2", in: scratch)
    let known = Set(entries.output.folded.split(separator: "\n").map(String.init))
    #expect(catalog.count >= 300)
    #expect(written.map { "\($0) [\($1)]".folded }.filter { !known.contains($0) } == [])
}

@Test func aGuessedEncodingIsSaidOnce() throws {
    let bytes: [UInt8] = [0xFF, 0xFE] + "name\nすし\n".utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    #expect(try Catalog(bytes: bytes).warnings == ["file: not UTF-8, so it was read as UTF-16LE"])
    #expect(try Catalog(bytes: bytes) { $0.encoding = "utf-16" }.warnings == [])
}
