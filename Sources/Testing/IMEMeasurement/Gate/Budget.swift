import IMEPolicy

/// A ceiling on a figure: `target_ms.p95<=1500`.
struct Budget: Sendable {
    let figure: Figure
    let limit: Double
    let allowsLimit: Bool

    init(_ text: String) throws(InputError) {
        let parts = Specification.Option(text[...], separator: "<")
        let bound = parts.value ?? ""
        allowsLimit = bound.hasPrefix("=")
        guard let limit = Double(decimal: bound.dropFirst(allowsLimit ? 1 : 0).trimmed) else {
            throw InputError("a budget is like 'target_ms.p95<=1500', in quotes for the shell, not \(quoted(text))")
        }
        guard let figure = Figure.all.first(where: { $0.name == parts.name }) else {
            throw .unknown("figure", parts.name, among: Figure.all.map(\.name))
        }
        self.figure = figure
        self.limit = limit
    }
}
