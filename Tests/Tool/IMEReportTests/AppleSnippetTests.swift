import IMECatalog
import IMEPolicy
import TestSupport
import Testing

@testable import IMEReport

/// Type-checking against `Declarations` is all that can be done without Apple's SDKs.
@Suite struct AppleSnippets {
    @Test func titlesComeInBothLanguages() { #expect(SnippetLine.gaps.isEmpty) }

    @Test func everyFormTypeChecksAndAMistakeDoesNot() throws {
        let scratch = try Scratch()
        func swiftc(_ arguments: String) throws -> Shell {
            try Shell(
                "swiftc -swift-version 6 -warnings-as-errors -I . -I '\(Shell.binaries)/Modules' \(arguments)",
                in: scratch)
        }
        for module in ["UIKit", "SwiftUI"] {
            let source = "\(Repository.root)/Tests/Tool/IMEReportTests/Declarations/\(module).swift"
            let built = try swiftc("-emit-module -module-name \(module) '\(source)'")
            try #require(built.status == 0, "\(built.errors)")
        }
        let forms: [(Policy, Matcher?)] = [
            (.debounce(.milliseconds(200), options: [.distinct]), nil), (.imeAware, .ime), (.imeAware, .contains),
            (.imeLive, .prefix), (.imeAware, .kana),
        ]
        for (policy, matcher) in forms {
            let snippets = Snippet.apple(policy, narrowing: matcher, in: .english)
            try scratch.write("Bar.swift", snippets[0].code)
            try scratch.write("View.swift", snippets[1].code)
            let checked = try swiftc("-typecheck Bar.swift View.swift")
            #expect(checked.status == 0, "\(checked.errors)")
        }
        try scratch.write(
            "View.swift", try scratch.read("View.swift") + "\nfunc mistake(bar: UISearchBar) { bar.txet = nil }")
        #expect(try swiftc("-typecheck Bar.swift View.swift").errors.contains("txet"))
    }
}
