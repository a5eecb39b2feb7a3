import IMEIO

/// Which rows a request's tokens and scope let through.
struct RowFilter {
    private let catalog: Catalog
    /// Every condition must hold, and holds if the row has any of its values.
    private var conditions: [(cells: [String]?, values: [String])] = []

    /// Nil if the request has neither tokens nor a scope.
    init?(_ request: SearchRequest, catalog: Catalog, requiresAllTags: Bool) {
        guard !request.tokens.isEmpty || request.scope != nil else { return nil }
        self.catalog = catalog
        let byFacet = Array(Dictionary(grouping: request.tokens, by: \.facet.folded).values)
        let groups = (requiresAllTags ? request.tokens.map { [$0] } : byFacet) + (request.scope.map { [[$0]] } ?? [])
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

extension SearchToken {
    /// Reads `FACET=VALUE`.
    package init(assignment: String) throws(InputError) {
        let parts = Specification.Option(assignment.nfc[...])
        guard let value = parts.value, !parts.name.isEmpty, !value.isEmpty else {
            throw InputError("expected FACET=VALUE, not \(quoted(assignment))")
        }
        self.init(facet: parts.name, value: value)
    }

    package init(json: JSON) throws(InputError) {
        self.init(
            facet: try json.requiredText("facet"), value: try json.requiredText("value"), label: try json.text("label"))
    }

    package var json: JSON {
        JSON.object([
            ("facet", .string(facet)), ("value", .string(value)), ("label", JSON(label == value ? nil : label)),
        ]).withoutNullMembers
    }
}
