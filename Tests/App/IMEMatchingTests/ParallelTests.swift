import IMEMatching
import Testing

@Test func parallelMapKeepsTheOrder() { #expect(Array(0..<1000).parallelMap { $0 * 2 } == (0..<1000).map { $0 * 2 }) }
