import IMECatalog
import IMEMatching
import TestSupport
import Testing

extension Catalog {
    init(bytes: [UInt8], _ adjust: (inout Options) -> Void = { _ in }) throws {
        var options = Options()
        options.usesMeCab = false
        adjust(&options)
        try self.init(name: "file", bytes: bytes, options: options)
    }

    var pairs: [String] { zip(names, readings).map { "\($0) \($1.folded)" } }
}

let twoStops = ["銀座 ぎんざ", "渋谷 しぶや"]

@Test(arguments: [
    "NO,市区町村名,施設名,施設名_カナ,住所\n1,緑市,銀座,ギンザ,本町1\n2,緑市,渋谷,シブヤ,本町2\n",
    "都道府県名,都道府県名カナ,施設名,所在地,施設名称（カナ）\n東京都,トウキョウト,銀座,本町,ギンザ\n東京都,トウキョウト,渋谷,本町,シブヤ\n",
    "都道府県名（漢字）,市区町村名（漢字）,都道府県名（カナ）,市区町村名（カナ）\n東京都,銀座,ﾄｳｷｮｳﾄ,ｷﾞﾝｻﾞ\n東京都,渋谷,ﾄｳｷｮｳﾄ,ｼﾌﾞﾔ\n",
    "名称,名称_カナ,名称_英語,住所,住所_カナ\n銀座,ギンザ,Ginza,本町,ホンチョウ\n渋谷,シブヤ,Shibuya,本町,ホンチョウ\n",
    "id,medium,title,ruby,year\n1,テレビ,銀座,ギンザ,1991\n2,テレビ,渋谷,シブヤ,1992\n",
    "カナ名称,住所カナ,名称\nギンザ,ホンチョウ,銀座\nシブヤ,ホンチョウ,渋谷\n",
    "番号,住所,拠点名,電話,フリガナ\n1,本町,銀座,03-1,ギンザ\n2,本町,渋谷,03-2,シブヤ\n",
    "ぎんざ\t銀座\t固有名詞\t\nしぶや\t渋谷\t地名\t駅の名\nだめ\t駄目\t抑制単語\t\n",
    "!Microsoft IME Dictionary Tool\n!Format:WORDLIST\n\nぎんざ\t銀座\t地名その他\nしぶや\t渋谷\t姓\n",
    "# Gboard Dictionary version:1\nぎんざ\t銀座\tja-JP\nしぶや\t渋谷\tja-JP\n",
    "よみ\t単語\t品詞\nぎんざ\t銀座\t名詞\nしぶや\t渋谷\t名詞\n",
    "\"ぎんざ\",\"銀座\",\"地名\"\n\"しぶや\",\"渋谷\",\"普通名詞\"\n",
    "name\treading\tkind\n銀座\tぎんざ\t地名\n渋谷\tしぶや\t地名\n",
    ";; okuri-nasi entries.\nぎんざ /銀座;駅/\nしぶや /渋谷/\n",
    #"{"01":{"name":"銀座","kana":"ギンザ"},"02":{"name":"渋谷","kana":"シブヤ"}}"#,
    #"{"ginza":{"name":"銀座","kana":"ギンザ"},"# + "\n" + #""shibuya":{"name":"渋谷","kana":"シブヤ"}}"#,
    #"[{"01":{"name":"銀座","kana":"ギンザ"},"02":{"name":"渋谷","kana":"シブヤ"}}]"#,
    #"{"a":{"name":{"ja":"銀座","kana":"ギンザ"}},"b":{"name":{"ja":"渋谷","kana":"シブヤ"}}}"#,
    #"{"銀座":"ぎんざ","渋谷":"しぶや"}"#,
    #"{"中央区":[{"name":"銀座","kana":"ギンザ"}],"渋谷区":[{"name":"渋谷","kana":"シブヤ"}]}"#,
    #"{"data":{"items":[{"name":{"en":"G","ja":"銀座","kana":"ぎんざ"}},{"name":{"ja":"渋谷","kana":"しぶや"}}]}}"#,
    #"{"name":"駅","features":[{"properties":{"名称":"銀座","よみ":"ぎんざ"},"geometry":{"coordinates":[[1,2]]}},"#
        + #"{"properties":{"名称":"渋谷","よみ":"しぶや"}}]}"#,
    "```\n| 名称 | よみ |\n|:--|---|\n| 銀座 | ぎんざ |\n| 渋谷 | しぶや |\n```\n",
    #"[["name","reading"],["銀座","ぎんざ"],["渋谷","しぶや"]]"#,
])
func aPublishedTableNeedsNoOptions(text: String) throws {
    #expect(try Catalog(bytes: Array(text.utf8)).pairs == twoStops)
}

@Test(arguments: [("cities.n.ja", "cities.n.y"), ("data.cities.n.ja", "data.cities.n.y")])
func aPathLeadsThroughObjectsAndLists(name: String, reading: String) throws {
    let json = #"{"data":[{"pref":"東京","cities":[{"n":{"ja":"銀座","y":"ぎんざ"}},{"n":{"ja":"渋谷","y":"しぶや"}}]}]}"#
    let catalog = try Catalog(bytes: Array(json.utf8)) {
        $0.nameColumn = name
        $0.readingColumn = reading
    }
    #expect(catalog.pairs == twoStops && catalog.facets.map(\.cells) == [["東京", "東京"]])
}

@Test func ofSeveralListsTheOneThatWasReadIsNamed() throws {
    let json = Array(#"{"lines":[{"name":"環状線"}],"stops":[{"name":"あ"},{"name":"い"}]}"#.utf8)
    #expect(try Catalog(bytes: json).warnings == ["file: read the rows in 'stops', and not those in 'lines'"])
    #expect(try Catalog(bytes: json) { $0.table = "lines" }.names == ["環状線"])
}

@Test(arguments: [
    "table_name,field_name,language,translation,record_id\nstops,stop_name,en,Ginza,1\nstops,stop_name,ja-Hrkt,ぎんざ,1\n"
        + "stops,stop_name,ja-Hrkt,しぶや,2\nroutes,route_long_name,ja-Hrkt,かんじょうせん,2\n",
    "table_name,field_name,language,translation,record_id,field_value\nstops,stop_name,ja-Hrkt,ぎんざ,,銀座\n"
        + "stops,stop_name,ja-Hrkt,しぶや,,渋谷\n",
    "\u{FEFF}trans_id,lang,translation\r\n銀座,ja,銀座\r\n銀座,ja-Hrkt,ぎんざ\r\n渋谷,ja-HrKt,しぶや\r\n渋谷,en,Shibuya\r\n",
])
func aGTFSFeedGivesEachStopOnceWithItsReading(translations: String) throws {
    let stops = "stop_id,stop_name,location_type\n1_1,銀座,0\n1,銀座,1\n1_a,A1出口,2\n2,渋谷,\n"
    let feed = [
        ("feed/agency.txt", "agency_name\n緑バス\n"), ("feed/stops.txt", stops), ("feed/translations.txt", translations),
    ]
    #expect(try Catalog(bytes: zipped(feed)).pairs == twoStops)
    let folder = try Scratch()
    try folder.write("translations.txt", translations)
    #expect(try Catalog(contentsOfFile: folder.write("stops.txt", stops)).pairs == twoStops)
    #expect(try Catalog(contentsOfFile: folder.path).pairs == twoStops)
}

@Test func japanPostsAddressesAreJoinedAndNamed() throws {
    let lines = [
        ("0000", "ｲｶﾆｹｲｻｲｶﾞﾅｲﾊﾞｱｲ", "以下に掲載がない場合"), ("0001", "ﾎﾝﾏﾁ(1､", "本町（１、"), ("0001", "2ﾊﾞﾝﾁ)", "２番地）"),
        ("0002", "ｳｴﾉ", "上野（東、"), ("0002", "ｳｴﾉ", "西）"), ("0002", "ｼﾀﾉ", "下野"),
    ].map { #"01101,"060  ","060\#($0)","ﾎｯｶｲﾄﾞｳ","ﾐﾄﾞﾘｼ","\#($1)","北海道","緑市","\#($2)",0,0,0,0,0,0"# + "\r\n" }
    let zip = zipped([("KEN_ALL.CSV", lines.joined())])
    let catalog = try Catalog(bytes: zip)
    #expect(catalog.pairs == ["緑市 みどりし", "本町（１、２番地） ほんまち(1、2ばんち)", "上野（東、西） うえの", "下野 したの"])
    #expect(try catalog.tokens(inFacet: "prefecture").map(\.value) == ["北海道"])
    #expect(try Catalog(bytes: zip) { ($0.nameColumn, $0.readingColumn) = ("9", "6") }.count == 6)
}

@Test func japanPostsBusinessesAreKnownByTheirShape() throws {
    let line = #"13101,"ﾐﾄﾞﾘ ｶﾌﾞｼｷｶﾞｲｼﾔ","緑　株式会社","東京都","緑区","本町","１−１","1008001","100  ","銀座",0,0,0"#
    #expect(try Catalog(bytes: Array(line.utf8)).pairs == ["緑　株式会社 みどり かぶしきがいしや"])
    #expect(try Catalog(bytes: Array("事業所の一覧\n\n\(line)\n\(line)\n".utf8)).names.first == "緑　株式会社")
}

@Test func whatIsNoCatalogIsRefused() {
    func refusal(_ text: String) -> String { errorText { try Catalog(bytes: Array(text.utf8)) } ?? "" }
    let wide = (0...1000).map(String.init).joined(separator: ",") + "\n"
    #expect(refusal(wide + wide) == "file:1: more than 1,000 columns, which is the limit")
    #expect(refusal("<!DOCTYPE html>\n<html>\n").contains("a web page, not a table"))
    #expect(refusal(#"{"error":"not found","message":"no such list"}"#).contains("expected a list of rows"))
}

@Test func polesGiveWayToTheirStationAndLendItTheirReading() throws {
    let stops = "stop_id,stop_name,location_type,parent_station\n1,銀座,1,\n2,銀座(1),0,1\n3,1番のりば,0,1\n4,渋谷,0,9\n"
    let translations = "trans_id,lang,translation\n1番のりば,ja-Hrkt,のりば\n銀座(1),ja-Hrkt,ぎんざ\n渋谷,ja-Hrkt,しぶや\n"
    #expect(try Catalog(bytes: zipped([("stops.txt", stops), ("translations.txt", translations)])).pairs == twoStops)
}

@Test func aGboardDictionaryIsKnownByItsFirstLine() throws {
    let text = "# Gboard Dictionary version:1\nomw\tOn my way\t\n\tすし\tja-JP\nぎんざ\t銀座\t\n"
    #expect(try Catalog(bytes: Array(text.utf8)).pairs == ["On my way omw", "すし ", "銀座 ぎんざ"])
}
