extension Catalog {
    /// Every column, in its file's order and under its file's header. Readings that the file lacked come last.
    package var columns: [(header: String, cells: [String])] {
        var columns = facets.map { (header: $0.name, cells: $0.cells) }
        let main = [(nameOrigin, "name", names), (readingOrigin, "reading", readings)]
        for (origin, fallback, cells) in main.sorted(by: { $0.0?.index ?? .max < $1.0?.index ?? .max }) {
            columns.insert((origin?.header ?? fallback, cells), at: min(origin?.index ?? .max, columns.count))
        }
        return columns
    }
}
