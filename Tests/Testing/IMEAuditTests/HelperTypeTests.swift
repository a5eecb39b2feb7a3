import Foundation
import IMEAudit
import IMEPolicy
import TestSupport
import Testing

/// The Playwright helpers' types spell these names out, and no compiler compares them with Swift's.
@Test(arguments: [
    ("npm/playwright.d.ts", "export type FaultKind =", FaultKind.names),
    ("npm/playwright.d.ts", "export type Order =", KeyOrder.names),
    ("npm/playwright.d.ts", "inputLanguage?:", InputLanguage.names),
    ("python/imesim/playwright.py", "Order = Literal[", KeyOrder.names),
])
func aHelpersTypeListsEveryName(file: String, declaration: String, names: [String]) throws {
    let source = try String(contentsOfFile: "\(Repository.root)/Sources/Web/Playwright/\(file)", encoding: .utf8)
    let start = try #require(source.range(of: declaration)).upperBound
    let list = source[start...].prefix { $0 != ";" && $0 != "]" }
    let listed = list.split { !$0.isLetter && !$0.isNumber && $0 != "-" }.map(String.init)
    #expect(listed.sorted() == names.sorted())
}
