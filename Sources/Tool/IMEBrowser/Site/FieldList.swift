import IMEPolicy
import IMESupport

extension Site {
    package struct Field: Sendable {
        package let selector: String
        /// `react`, `vue`, `vue3` or `javascript`.
        package let framework: String
    }

    /// Every visible field that takes text, the one most like a search box first. With `selectors`, only those that
    /// they match.
    package func fields(matching selectors: [String]) throws -> [Field] {
        let site = Site(self, field: selectors.first, keepsRows: false)
        // An id or a class that differs between two loads would not find the field again.
        var options = VisitOptions()
        options.seed = 1
        let names = try site.visit(options) { try $0.askEveryFrame("visit.names") }
        let found = try site.visit { page in
            try page.refuseLoginInItsPlace()
            try page.check(selectors: selectors.map { ($0, "input") })
            return try page.askEveryFrame("visit.fields", .array(selectors.map(JSON.string)), .array(names))
        }
        if let unmatched = selectors.first(where: { selector in !found.contains { $0["matched"]?.string == selector } })
        {
            // This visit fails, and says which fields there are.
            var once = VisitOptions()
            once.mayReload = false
            try Site(self, field: unmatched, keepsRows: false).visit(once) { _ in }
        }
        var seen = Set<String>()
        return found.map { Field(selector: $0["selector"]?.string ?? "", framework: $0["framework"]?.string ?? "") }
            .filter { seen.insert($0.selector).inserted }
    }
}
