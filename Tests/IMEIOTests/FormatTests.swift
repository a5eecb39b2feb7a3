import TestSupport
import Testing

@Suite struct JSONTests {
    @Test func whatIsWrittenReadsBack() throws {
        let text = #"{"a":[1,-2.5,true,null],"b\"\\":"り\n\u001b🍎","c":{}}"#
        #expect(try JSON(parsing: text).text == text)
        #expect(try JSON(parsing: #""\ud83c\udf4e\ud83c\/""#).string == "🍎\u{FFFD}/")
    }

    @Test(arguments: [
        (#"{"a":1"#, "cut off"), (#"{"a":1}x"#, "expected the end"), ("[1,]", "expected a value"),
        (String(repeating: "[", count: 99), "nesting"),
    ])
    func damageIsNamed(text: String, cause: String) {
        #expect(errorText { try JSON(parsing: text) }?.contains(cause) == true)
    }

    @Test(arguments: [
        "{\"n\":1}\r\n\r\n{\"n\":2}", "\u{FEFF}[{\"n\":1},\n{\"n\":2}]", "{\n \"n\": 1\n}\n{\n \"n\": 2\n}\n",
    ])
    func recordsAreFoundHoweverTheyAreLaidOut(text: String) throws {
        #expect(try TextFile(name: "a", text: text).jsonRecords { try $0.requiredNumber("n") }.map(\.record) == [1, 2])
    }

    @Test func theFirstBadRecordNamesItsLine() {
        let text = String(repeating: "{\"n\":1}\n", count: 300) + "{\"n\":\n" + String(repeating: "{}\n", count: 300)
        #expect(
            errorText { try TextFile(name: "a", text: text).jsonRecords { try $0.requiredNumber("n") } }?.hasPrefix(
                "a:301:") == true)
    }
}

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

@Test func aValueThatLooksLikeAPlaceholderStaysText() {
    #expect("{{a}}-{{b}}".filling(["a": "{{b}}", "b": "x"]) == "{{b}}-x")
    #expect(JSON.string("</script>").textForScriptElement == #""\u003c/script>""#)
}
