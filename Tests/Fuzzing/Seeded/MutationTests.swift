import FuzzedParsers
import IMEPolicy
import IMESupport
import Testing

private let fragments = [
    "\"", "\n", "\t", ",", "{", "}", "[", "-", "e99", "9999999999999999999", "..", "\\u", "\u{3099}", "🍎", "ｶﾞ", "null",
].map { Array($0.utf8) }

/// A quick, seeded stand-in for the fuzzer: damaged input is read or refused as input, and never crashes.
@Test(arguments: FuzzTarget.all)
func damagedInputIsReadOrRefused(parser: FuzzTarget) throws {
    for sample in parser.samples { try parser.read(sample) }
    var random = SeededRandom(seed: 1)
    var refused = 0
    for _ in 0..<300 {
        var bytes = random.pick(parser.samples)
        for _ in 0...random.below(3) {
            let start = random.below(bytes.count + 1)
            let replacement = random.pick([
                [], [UInt8(random.below(256))], random.pick(fragments), Array(bytes[start...].prefix(20)),
            ])
            bytes.replaceSubrange(start..<min(bytes.count, start + random.below(4)), with: replacement)
        }
        do { try parser.read(bytes) } catch is InputError { refused += 1 }
    }
    #expect((1..<300).contains(refused))
}
