import IMECatalog
import IMESupport
import IMESystem
import TestSupport
import Testing

private func decoded(_ bytes: [UInt8], encoding: String? = nil) throws -> String {
    String(decoding: try TextDecoder.utf8(from: bytes, encoding: encoding), as: UTF8.self)
}

@Test(
    arguments: ["UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "CP932", "EUC-JP", "ISO-2022-JP"],
    ["名前,よみ\n東京駅,とうきょうえき\n", "りんご\n", "渋谷区\n札幌市\n", "コーヒー\n"])
func encodingIsDetectedEvenInShortFiles(encoding: String, text: String) throws {
    let scratch = try Scratch()
    try scratch.write("in", text)
    try Shell("iconv -f UTF-8 -t \(encoding) in > out", in: scratch)
    #expect(try TextFile(path: scratch["out"]).bytes == Array(text.utf8))
}

@Test func shortHalfWidthCP932IsNotTakenForEUCJP() throws {
    #expect(try decoded([0xBB, 0xB8, 0xD7, 0xDD, 0xCE, 0xDE, 0x0A]) == "ｻｸﾗﾝﾎﾞ\n")
}

@Test func oneBadByteInUTF8NamesItsLine() throws {
    let bytes = Array("りんご\nみかん\n".utf8) + [0xFF] + Array("ぶどう\n".utf8)
    #expect(
        errorText { try TextFile(name: "a.csv", bytes: bytes) }?.hasPrefix("a.csv:3: bytes that are not valid UTF-8")
            == true)
}

@Test func latin1IsRefusedUntilItIsNamed() throws {
    let bytes = Array("caf".utf8) + [0xE9] + Array("s\n".utf8)
    #expect(errorText { try decoded(bytes) }?.contains("save it as UTF-8") == true)
    #expect(try decoded(bytes, encoding: "windows-1252") == "cafés\n")
}

@Test func aWorkbookIsNamedAsSuch() {
    #expect(errorText { try decoded([0x50, 0x4B, 3, 4, 0]) }?.contains("save the sheet as CSV") == true)
}
