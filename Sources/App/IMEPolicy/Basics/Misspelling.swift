extension InputError {
    /// Names the nearest known name if one is near, and otherwise the choices.
    package static func unknown(_ kind: String, _ name: some StringProtocol, among known: [String]) -> InputError {
        let start = "unknown \(kind) \(quoted(name))"
        if let nearest = nearestName(to: String(name), among: known) {
            return InputError("\(start); did you mean \(quoted(nearest))?")
        }
        guard !known.isEmpty else { return InputError("\(start); there are none") }
        let choices = known.prefix(20).joined(separator: ", ")
        return InputError("\(start); choose from \(choices)\(known.count > 20 ? ", …" : "")")
    }
}

extension CaseIterable where Self: RawRepresentable<String> {
    package static var names: [String] { allCases.map(\.rawValue) }

    /// The case of this name. `kind` says what it is in the error.
    package static func named(_ name: some StringProtocol, kind: String) throws(InputError) -> Self {
        guard let found = Self(rawValue: String(name)) else { throw .unknown(kind, name, among: names) }
        return found
    }
}

package func nearestName(to name: String, among known: [String]) -> String? {
    let typed = Array(name.lowercased().unicodeScalars.prefix(100))
    let distances = known.map { editDistance(typed, Array($0.lowercased().unicodeScalars.prefix(100))) }
    if let best = distances.min(), best <= max(1, (typed.count + 1) / 3), let index = distances.firstIndex(of: best) {
        return known[index]
    }
    return typed.count >= 3 ? known.first { $0.hasPrefix(name) } : nil
}

/// Insertions, deletions, substitutions and swaps of neighbours each count one.
private func editDistance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
    var twoBack = [Int]()
    var previous = Array(0...right.count)
    for i in left.indices {
        var row = [i + 1]
        for j in right.indices {
            var cost = min(previous[j + 1] + 1, row[j] + 1, previous[j] + (left[i] == right[j] ? 0 : 1))
            if i > 0, j > 0, left[i] == right[j - 1], left[i - 1] == right[j] { cost = min(cost, twoBack[j - 1] + 1) }
            row.append(cost)
        }
        twoBack = previous
        previous = row
    }
    return previous[right.count]
}
