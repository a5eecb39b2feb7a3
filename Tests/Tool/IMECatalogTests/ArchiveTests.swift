import IMECatalog
import IMESupport
import IMESystem
import TestSupport
import Testing

private let list = "名称,よみ\n銀座,ぎんざ\n渋谷,しぶや\n"

private func made(by command: String) throws -> [UInt8] {
    let scratch = try Scratch()
    try scratch.write("list.csv", list)
    #expect(try Shell(command, in: scratch).errors == "")
    return try TextFile.contents(of: scratch["out"]).bytes
}

@Test func aZipsOneTableIsFoundAmongOtherFiles() throws {
    let zip = zipped([
        ("README.txt", "read me"), ("__MACOSX/._list.csv", "x"), ("data/", ""), ("data/一覧.csv", list), ("a.pdf", ""),
    ])
    #expect(try Catalog(bytes: zip).pairs == twoStops)
}

@Test func ofSeveralTablesOneMustBeChosen() throws {
    let zip = zipped([("a.csv", "name\nあ\n"), ("data/b.csv", list)])
    #expect(
        errorText { try Catalog(bytes: zip) }
            == "file: the archive has several tables; choose one of 'a.csv', 'data/b.csv'")
    #expect(try Catalog(bytes: zip) { $0.table = "b.csv" }.pairs == twoStops)
    #expect(
        errorText { try Catalog(bytes: zipped([("a.csv", "name,kana\nあ,い,う\n")])) }?.hasPrefix("file/a.csv:2:") == true)
}

@Test(
    .enabled(if: Outside.has("python3"), "needs python3"),
    arguments: [
        "python3 -m zipfile -c out list.csv", "(head -1 list.csv | gzip; tail -2 list.csv | gzip) > out",
        // Written to a pipe, and with every size in a Zip64 record.
        #"python3 -c 'import sys, zipfile as z; z.ZIP64_LIMIT = z.ZIP_FILECOUNT_LIMIT = 0; a = z.ZipFile(sys.stdout.buffer, "w", 8); "#
            + #"a.write("list.csv"); a.close()' | cat > out"#,
    ])
func otherProgramsArchivesAreRead(command: String) throws {
    #expect(try Catalog(bytes: made(by: command)).pairs == twoStops)
}

@Test func aZipThatIsDamagedLockedOrHugeSaysSo() throws {
    let zip = zipped([("a.csv", list)])
    let entry = try #require(zip.firstRange(of: [0x50, 0x4B, 1, 2])).lowerBound
    func refusal(setting offset: Int, to byte: UInt8) -> String {
        var changed = zip
        changed[offset] = byte
        return errorText { try Catalog(bytes: changed) } ?? ""
    }
    #expect(errorText { try Catalog(bytes: zip.dropLast(30)) }?.contains("cut off") == true)
    #expect(refusal(setting: 40, to: 0x41).contains("damaged"))
    #expect(refusal(setting: entry + 8, to: 1).contains("password"))
    #expect(refusal(setting: entry + 10, to: 14).contains("other than Deflate"))
    #expect(refusal(setting: entry + 27, to: 0x7F) == "file: it unpacks to more than 256 MiB, which is the limit")
}

@Test(.enabled(if: Outside.has("python3"), "needs python3"))
func aZipThatUnderstatesItsSizeIsNotUnpacked() throws {
    var zip = try made(by: "head -c 20000000 /dev/zero > big.csv; python3 -m zipfile -c out big.csv")
    let entry = try #require(zip.firstRange(of: [0x50, 0x4B, 1, 2])).lowerBound
    zip.replaceSubrange(entry + 24..<entry + 28, with: [9, 0, 0, 0])
    #expect(errorText { try Catalog(bytes: zip) }?.contains("damaged") == true)
}

@Test func excelsFuriganaAreTheReadingAndNotPartOfTheName() throws {
    let strings = """
        <si><t>名称</t><rPh sb="0" eb="2"><t>メイショウ</t></rPh></si>
        <si><r><t>緑が</t></r><r><rPr><b/></rPr><t>丘</t></r><rPh sb="0" eb="1"><t>ミドリ</t></rPh><rPh sb="2" eb="3"><t>オカ</t></rPh></si>
        <si><t>日本橋</t><rPh sb="0" eb="3"><t>ニホンバシ</t></rPh><phoneticPr fontId="1"/></si>
        <si><t>日本橋</t><rPh sb="0" eb="3"><t>ニッポンバシ</t></rPh></si>
        <si><t>中央公園</t><rPh sb="2" eb="4"><t>コウエン</t></rPh></si>
        <si><t xml:space="preserve"> A&amp;B_x000D_ </t></si>
        """
    let rows = (0...5).map {
        #"<row r="\#($0 + 2)"><c r="B\#($0 + 2)" t="s"><v>\#($0)</v></c><c r="XFD9" s="1"/></row>"#
    }
    #expect(
        try Catalog(bytes: workbook(strings: strings, sheets: [("一覧", rows.joined())])).pairs
            == ["緑が丘 みどりがおか", "日本橋 にほんばし", "日本橋 にっぽんばし", "中央公園 ", "A&B "])
}

@Test func aWorkbookIsReadFromTheFirstVisibleSheetWithAKnownHeader() throws {
    let sheets = [("表紙", "ご注意"), ("旧", "名称\nあ"), ("駅&amp;港", "一覧\n\n" + list)].map { ($0, sheetRows($1)) }
    let book = workbook(sheets: sheets, hidden: "旧")
    let catalog = try Catalog(bytes: book)
    #expect(catalog.pairs == twoStops && catalog.warnings == ["file: read the sheet '駅&港', of '表紙', '駅&港'"])
    #expect(try Catalog(bytes: book) { $0.table = "旧" }.names == ["あ"])
}

@Test func aFormulaGivesItsSavedValue() throws {
    let row =
        #"<row><c t="str"><f>A9&amp;B9</f><v>銀座</v></c><c t="str"><f>PHONETIC(A2)</f><v>ギンザ</v></c><c><v>12</v></c></row>"#
    let catalog = try Catalog(bytes: workbook(sheets: [("a", sheetRows("name,kana,weight") + row)]))
    #expect(catalog.pairs == ["銀座 ぎんざ"] && catalog.weights == [12])
}

@Test func aWorkbookCannotGrowWithoutBound() {
    let cells = String(repeating: #"<row><c t="s"><v>0</v></c></row>"#, count: 300)
    let long = "<si><t>\(String(repeating: "a", count: 1_000_000))</t></si>"
    #expect(
        errorText { try Catalog(bytes: workbook(strings: long, sheets: [("a", cells)])) }?.contains("256 MiB") == true)
    let entities = zipped([
        ("xl/workbook.xml", ""), ("xl/_rels/workbook.xml.rels", #"<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>"#),
    ])
    #expect(errorText { try Catalog(bytes: entities) }?.contains("'xl/_rels/workbook.xml.rels' is damaged") == true)
    #expect(errorText { try Catalog(bytes: workbook(sheets: [("a", "<row><c>")])) }?.contains("is damaged") == true)
}

@Test func aSheetOfManyMegabytesIsReadWhole() throws {
    let name = String(repeating: "あ", count: 300)
    let row = #"<row note="\#(String(repeating: "x", count: 5000))"><c t="str"><v>\#(name)</v></c></row>"#
    let book = workbook(sheets: [("a", sheetRows("name") + String(repeating: row, count: 2000))])
    #expect(try Catalog(bytes: book).names == Array(repeating: name, count: 2000))
}
