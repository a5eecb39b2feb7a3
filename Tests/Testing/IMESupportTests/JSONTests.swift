import IMESupport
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
