import IMEMatching
import IMEPolicy

/// Which rows a request's tokens and scope let through.
struct RowFilter {
    private let catalog: Catalog
    /// Every condition must hold, and holds if the row has any of its values.
    private var conditions: [(cells: [String]?, values: [String])] = []

    init(_ request: SearchRequest, catalog: Catalog, requiresAllTags: Bool) {
        self.catalog = catalog
        let byFacet = Array(Dictionary(grouping: request.tokens, by: \.facet.folded).values)
        var groups = requiresAllTags ? request.tokens.map { [$0] } : byFacet
        if let scope = request.scope { groups.append([scope]) }
        conditions = groups.map { (catalog.facet(named: $0[0].facet)?.cells, $0.map(\.value)) }
    }

    func admits(_ position: Int) -> Bool {
        conditions.allSatisfy { cells, values in
            guard let cell = cells?[position] else { return false }
            return values.contains(cell)
                || (cell.contains(catalog.tagSeparator) && catalog.tags(in: cell).contains(where: values.contains))
        }
    }
}
