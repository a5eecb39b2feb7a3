import IMEPolicy
import Testing

@Test func aMisspeltNameGetsTheNearestOne() {
    let known = ["debounce", "throttle", "live"]
    #expect(nearestName(to: "debonce", among: known) == "debounce")
    #expect(nearestName(to: "lvie", among: known) == "live")
    #expect(nearestName(to: "banana", among: known) == nil)
    #expect(
        InputError.unknown("policy", "x", among: known).description.hasSuffix("choose from debounce, throttle, live"))
}

@Test func numbersPrintWithoutNoise() {
    #expect([80, 0.5, 0.1 + 0.2, 1.7e12 + 0.5].map(\.plain) == ["80", "0.5", "0.3", "1700000000000.5"])
    #expect([Double(1_234_567).grouped(), 9.96.grouped(decimals: 1), (-0.2).grouped()] == ["1,234,567", "10.0", "0"])
}

@Test(arguments: ["-5", "nan", "inf", "0x10", "fast", "", "1e9"])
func aDelayMustBeAPlainNumberInRange(text: String) {
    #expect(throws: InputError.self) { try Double(milliseconds: text, for: "delay") }
}

@Test func markedRangesCountUTF16Units() {
    #expect(FieldState(text: "🍎りん!", markedUTF16: 2..<4) == FieldState(before: "🍎", marked: "りん", after: "!"))
    #expect(FieldState(text: "り", markedUTF16: 0..<9) == FieldState(marked: "り"))
    #expect(FieldState(text: "り", markedUTF16: nil) == FieldState(before: "り"))
}

@Test func anErrorKeepsTheInnermostPlace() {
    let error = #expect(throws: InputError.self) {
        try InputError.locating(file: "outer", line: 1) {
            try InputError.locating(file: "inner", line: 7) { throw InputError("bad") }
        }
    }
    #expect(error?.description == "inner:7: bad")
}
