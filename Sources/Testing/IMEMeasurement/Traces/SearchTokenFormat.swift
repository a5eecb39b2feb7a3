import IMEMatching
import IMEPolicy
import IMESupport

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
