import IMECatalog
import IMESupport
import TestSupport
import Testing

private func encoded(_ text: String, as encoding: String) throws -> [UInt8] {
    let scratch = try Scratch()
    try scratch.write("in", text)
    #expect(try Shell("iconv -f UTF-8 -t \(encoding) in > out", in: scratch).status == 0)
    return try TextFile.contents(of: scratch["out"]).bytes
}

@Test(arguments: [
    ("GBK", "名称\n北京大学\n上海图书馆\n"), ("GBK", "苹果\n香蕉\n西瓜\n"), ("GBK", "名前,よみ\n東京駅,とうきょうえき\n中央公園,ちゅうおうこうえん\n"),
    ("EUC-KR", "이름\n서울역\n부산 도서관\n"), ("EUC-KR", "사과\n바나나\n포도\n"),
])
func chineseAndKoreanFilesAreRefusedUntilTheyAreNamed(encoding: String, text: String) throws {
    let bytes = try encoded(text, as: encoding)
    #expect(errorText { try TextFile(name: "a", bytes: bytes) }?.hasPrefix("a: this looks like \(encoding)") == true)
    #expect(try TextFile(name: "a", bytes: bytes, encoding: encoding).bytes == Array(text.utf8))
}

@Test(arguments: ["EUC-JP", "CP932"], ["鯖\n鰯\n鮪\n鰹\n鱈\n", "薔薇\n檸檬\n蒲公英\n", "齋藤\n渡邊\n濱田\n"])
func rareKanjiAreStillJapanese(encoding: String, text: String) throws {
    #expect(try TextFile(name: "a", bytes: encoded(text, as: encoding)).bytes == Array(text.utf8))
}

@Test(arguments: [";; -*- mode: fundamental; coding: euc-jis-2004 -*-\n", ""])
func aDictionaryInJIS2004IsRead(firstLine: String) throws {
    let text = firstLine + "しかる /𠮟る/\nほっけ /𩸽/\nおうがい /鷗外/\n"
    #expect(try TextFile(name: "a", bytes: encoded(text, as: "EUC-JISX0213")).bytes == Array(text.utf8))
    // The note outlives a conversion to UTF-8.
    #expect(try TextFile(name: "a", bytes: Array(text.utf8)).bytes == Array(text.utf8))
}
