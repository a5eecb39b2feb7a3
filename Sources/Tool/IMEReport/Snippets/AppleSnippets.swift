import IMECatalog
import IMEPolicy
import IMESupport

extension Snippet {
    /// `matcher` is that of the rows that the driver matches itself; nil if it shows them as they come.
    static func apple(_ policy: Policy, narrowing matcher: Matcher?, in language: Language) -> [Snippet] {
        let title = SnippetLine.uiKit(["policy": policy.description]).text(in: language)
        return [
            Snippet(title: title, language: "swift", code: uiKit(policy, matcher)),
            Snippet(title: SnippetLine.swiftUI().text(in: language), language: "swift", code: swiftUI(matcher)),
        ]
    }

    /// Nil where only the app can say how its backend matches.
    private static func narrowing(for matcher: Matcher) -> String? {
        func plain(_ test: String) -> String {
            """
            Narrowing(
                            covers: { $1.text.\(test)($0.text) },
                            narrow: { rows, request in rows.filter { $0.name.\(test)(request.text) } })
            """
        }
        return switch matcher {
        case .ime: ".ime(name: { $0.name }, reading: { $0.reading })"
        case .contains: plain("contains")
        case .prefix: plain("hasPrefix")
        case .caseless, .kana, .imeToggle: nil
        }
    }

    private static func takesNarrowing(_ matcher: Matcher?) -> Bool {
        matcher.map { narrowing(for: $0) == nil } ?? false
    }

    private static func uiKit(_ policy: Policy, _ matcher: Matcher?) -> String {
        let argument = matcher.map { "\n            narrowing: \(narrowing(for: $0) ?? "narrowing")," } ?? ""
        let parameter = takesNarrowing(matcher) ? "\n        narrowing: Narrowing<Row>,  // your backend's rules" : ""
        let page =
            policy.plan.page.map { "\n/// `search` must return every match when there are fewer than \($0)." } ?? ""
        return """
            \(matcher == .ime ? "import IMEMatching\n" : "")import IMEPolicy
            import UIKit

            struct Row: Sendable { let name: String, reading: String }  // or your own

            /// Make one in viewDidLoad with searchController.searchBar, and keep it. Also set
            /// searchController.showsSearchResultsController, or the rows stay hidden while composing.\(page)
            @MainActor final class IMESearch: NSObject, UISearchBarDelegate {
                private let driver: SearchDriver<Row>
                private let show: @MainActor ([Row]) -> Void

                init(
                    _ bar: UISearchBar,\(parameter)
                    search: @escaping @MainActor (String) async throws -> [Row],
                    show: @escaping @MainActor ([Row]) -> Void
                ) {
                    self.show = show
                    driver = SearchDriver(
                        policy: try! Policy(\(JSON.string(policy.description).text)),\(argument)
                        search: { try await search($0.text) }, show: { show($1) })
                    super.init()
                    bar.delegate = self
                    // Unlike updateSearchResults, editingChanged is reported to fire while composing.
                    let field = bar.searchTextField
                    let action = UIAction { [weak self, unowned field] _ in self?.edited(field) }
                    field.addAction(action, for: .editingChanged)
                }

                private func edited(_ field: UITextField) {
                    let offset = { field.offset(from: field.beginningOfDocument, to: $0) }
                    let marked = field.markedTextRange.map { offset($0.start)..<offset($0.end) }
                    driver.edited(FieldState(text: field.text ?? "", markedUTF16: marked))
                }

                func searchBarCancelButtonClicked(_ bar: UISearchBar) {
                    bar.resignFirstResponder()
                    bar.text = ""
                    driver.cancel()
                    show([])
                }
            }
            """
    }

    private static func swiftUI(_ matcher: Matcher?) -> String {
        let takes = takesNarrowing(matcher)
        return """
            \(takes ? "import IMEPolicy\n" : "")import SwiftUI
            import UIKit

            /// In place of `searchable`, which hides marked text (reported on macOS; unknown on iOS).
            struct IMESearchBar: UIViewRepresentable {
                @Binding var rows: [Row]\(takes ? "\n    let narrowing: Narrowing<Row>" : "")
                let search: @MainActor (String) async throws -> [Row]

                @MainActor final class Coordinator { var search: IMESearch? }

                func makeCoordinator() -> Coordinator { Coordinator() }
                func updateUIView(_ bar: UISearchBar, context: Context) {}

                func makeUIView(context: Context) -> UISearchBar {
                    let bar = UISearchBar()
                    bar.showsCancelButton = true
                    context.coordinator.search = IMESearch(bar, \(takes ? "narrowing: narrowing, " : "")search: search) { rows = $0 }
                    return bar
                }
            }
            """
    }
}
