import IMECatalog
import IMESupport
import IMESystem
import TestSupport
import Testing

private func encoded(_ text: String, as encoding: String) throws -> [UInt8] {
    let scratch = try Scratch()
    try scratch.write("in", text)
    #expect(try Shell("iconv -f UTF-8 -t \(encoding) in > out", in: scratch).status == 0)
    return try TextFile.contents(of: scratch["out"]).bytes
}

@Test(
    arguments: ["UTF-16LE", "UTF-16BE", "CP932", "EUC-JP", "ISO-2022-JP"],
    ["名前,よみ\n東京駅,とうきょうえき\n", "渋谷区\n札幌市\n", "コーヒー\n"])
func theEncodingIsDetectedAndNamed(encoding: String, text: String) throws {
    let file = try TextFile(name: "a", bytes: encoded(text, as: encoding))
    #expect(file.bytes == Array(text.utf8))
    #expect(file.encodingWarning?.description == "a: not UTF-8, so it was read as \(encoding)")
}

@Test(arguments: ["\u{FEFF}りんご\n", "りんご\n", "a\u{1B}[2J\n"])
func utf8NeedsNoWarning(text: String) throws {
    #expect(try TextFile(name: "a", bytes: Array(text.utf8)).encodingWarning == nil)
}

@Test(arguments: [("GBK", "名称\n北京大学\n"), ("EUC-KR", "이름\n서울역\n"), ("WINDOWS-1252", "cafés\n")])
func anyEncodingCanBeNamed(encoding: String, text: String) throws {
    let file = try TextFile(name: "a", bytes: encoded(text, as: encoding), encoding: encoding)
    #expect(file.bytes == Array(text.utf8) && file.encodingWarning == nil)
}

@Test func aDictionaryThatDeclaresJIS2004IsRead() throws {
    let text = ";; -*- mode: fundamental; coding: euc-jis-2004 -*-\nしかる /𠮟る/\nほっけ /𩸽/\n"
    #expect(try TextFile(name: "a", bytes: encoded(text, as: "EUC-JISX0213")).bytes == Array(text.utf8))
    // The note outlives a conversion to UTF-8.
    #expect(try TextFile(name: "a", bytes: Array(text.utf8)).bytes == Array(text.utf8))
}

@Test func japaneseAfterALongRunOfASCIIDecides() throws {
    let text = String(repeating: "plain ASCII row\n", count: 21_000) + "渋谷区\n札幌市\nコーヒー\n"
    #expect(try TextFile(name: "a", bytes: encoded(text, as: "EUC-JP")).bytes == Array(text.utf8))
}

@Test func oneBadByteInUTF8NamesItsLine() throws {
    let bytes = Array("りんご\nみかん\n".utf8) + [0xFF] + Array("ぶどう\n".utf8)
    #expect(
        errorText { try TextFile(name: "a.csv", bytes: bytes) }?.hasPrefix("a.csv:3: bytes that are not valid UTF-8")
            == true)
}

@Test func aWorkbookIsNamedAsSuch() {
    #expect(errorText { try TextDecoder.utf8(from: [0x50, 0x4B, 3, 4, 0]) }?.contains("save the sheet as CSV") == true)
}
