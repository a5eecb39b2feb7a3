import IMECore
import IMEJSON
import IMEPolicy

/// Lines to paste into an app.
struct Snippet {
    let title: String
    let language: String
    let code: String

    static func uiKit(_ policy: Policy, narrows: Bool) -> Snippet {
        let narrowing =
            "\n    narrowing: Narrowing(covers: backendCovers, narrow: backendMatches),  // your backend's rules"
        let code = """
            // In the view controller, with `import IMEPolicy`.
            lazy var driver = SearchDriver<Row>(
                policy: try! Policy(\(JSON.string(policy.description).text)),\(narrows ? narrowing : "")
                search: { request in try await backend.rows(for: request.text) },
                show: { [weak self] _, rows in self?.show(rows) })
            // In viewDidLoad. Unlike updateSearchResults, editingChanged is reported to fire while composing.
            searchController.showsSearchResultsController = true
            searchController.searchBar.searchTextField
                .addTarget(self, action: #selector(edited), for: .editingChanged)
            @objc func edited(_ field: UITextField) {
                let offset = { field.offset(from: field.beginningOfDocument, to: $0) }
                let marked = field.markedTextRange.map { offset($0.start)..<offset($0.end) }
                driver.edited(FieldState(text: field.text ?? "", markedUTF16: marked))
            }
            """
        return Snippet(title: "\(policy) for UIKit (not compiled here):", language: "swift", code: code)
    }
}

extension Report {
    var snippets: [Snippet] {
        guard let choice = sweep?.choice, let policy = choice.rules else { return [] }
        let narrows = policy.plan.narrows && simulation.backends[0].canNarrow
        return [.uiKit(policy, narrows: narrows), webSnippet(for: policy, matcher: choice.matcher)]
    }
}
