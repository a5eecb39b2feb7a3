import IMECatalog
import IMESystem

/// A zip whose members are stored as they are.
package func zipped(_ members: [(path: String, text: String)]) -> [UInt8] {
    func bytes(_ value: Int, _ count: Int) -> [UInt8] {
        (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }
    var body = [UInt8]()
    var directory = [UInt8]()
    for (path, text) in members {
        let name = Array(path.utf8)
        let contents = Array(text.utf8)
        let shared = [
            bytes(20, 2), bytes(0, 8), bytes(Deflate.checksum(of: contents), 4), bytes(contents.count, 4),
            bytes(contents.count, 4), bytes(name.count, 2), bytes(0, 2),
        ].flatMap { $0 }
        directory += [[0x50, 0x4B, 1, 2, 20, 0], shared, bytes(0, 8), [0, 0], bytes(body.count, 4), name].joined()
        body += [[0x50, 0x4B, 3, 4], shared, name, contents].joined()
    }
    let count = bytes(members.count, 2)
    let end = [[0x50, 0x4B, 5, 6, 0, 0, 0, 0], count, count, bytes(directory.count, 4), bytes(body.count, 4), [0, 0]]
    return body + directory + end.joined()
}

/// An xlsx file from the XML inside its shared strings and inside each sheet's data.
package func workbook(strings: String = "", sheets: [(name: String, rows: String)], hidden: String? = nil) -> [UInt8] {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    let start = #"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"# + "\r\n"
    let list = sheets.enumerated().map {
        #"<sheet name="\#($1.name)" r:id="r\#($0)" state="\#($1.name == hidden ? "hidden" : "visible")"/>"#
    }
    let links =
        sheets.indices.map {
            #"<Relationship Id="r\#($0)" Type="\#(kinds)/worksheet" Target="worksheets/\#($0).xml"/>"#
        }
        + [#"<Relationship Id="s" Type="\#(kinds)/sharedStrings" Target="/xl/sharedStrings.xml"/>"#]
    let parts = [
        ("xl/workbook.xml", #"<workbook xmlns:r="\#(kinds)"><sheets>\#(list.joined())</sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", "<Relationships>\(links.joined())</Relationships>"),
        ("xl/sharedStrings.xml", "<sst>\(strings)</sst>"),
    ]
    let data = sheets.enumerated().map {
        ("xl/worksheets/\($0).xml", "<worksheet><sheetData>\($1.rows)</sheetData></worksheet>")
    }
    return zipped((parts + data).map { ($0, start + $1) })
}

/// A sheet's rows, from lines of text with commas between the cells.
package func sheetRows(_ text: String) -> String {
    text.split(separator: "\n", omittingEmptySubsequences: false).map { line in
        let cells = line.split(separator: ",", omittingEmptySubsequences: false)
        return "<row>" + cells.map { #"<c t="inlineStr"><is><t>\#($0)</t></is></c>"# }.joined() + "</row>"
    }.joined()
}
