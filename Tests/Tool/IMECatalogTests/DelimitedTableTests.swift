import Foundation
import IMECatalog
import IMESupport
import TestSupport
import Testing

@Suite struct DelimitedTableTests {
    private func rows(_ text: String, name: String = "a.csv") throws -> [[String]] {
        let table = try DelimitedTable(file: TextFile(name: name, text: text))
        return (0..<table.rowCount).map(table.cells)
    }

    @Test func quotesHoldDelimitersQuotesAndLineEnds() throws {
        #expect(
            try rows("a,b\n\"x,\"\"y\"\"\n\",2\n\"Best\" ramen,3") == [
                ["a", "b"], ["x,\"y\"", "2"], ["\"Best\" ramen", "3"],
            ])
    }

    @Test(arguments: ["a;b\n1,5;2\n", "a\tb\r1,5\t2\r", "sep=;\na;b\n1,5;2\n;\n"])
    func theDelimiterIsDetected(text: String) throws { #expect(try rows(text) == [["a", "b"], ["1,5", "2"]]) }

    @Test func aListOfNamesMayHaveCommas() throws {
        #expect(try rows("Tokyo\nParis, Texas\nRome\n", name: "a.txt") == [["Tokyo"], ["Paris, Texas"], ["Rome"]])
    }

    @Test func aQuoteThatNeverClosesNamesItsLine() {
        #expect(errorText { try rows("a,b\n1,2\n\"x,3\ny,4\n") } == "a.csv:3: a quote opens here and never closes")
    }
}

@Test func quotesComeOffTabSeparatedCellsOnlyWhereASpreadsheetAddedThem() {
    #expect("\"ka\"\t\"か\"\t".tabSeparatedCells == ["ka", "か"])
    #expect("\"z\"\"\"\t”".tabSeparatedCells == ["z\"", "”"])
    #expect("\"\t”".tabSeparatedCells == ["\"", "”"])
}
