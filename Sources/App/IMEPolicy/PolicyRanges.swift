extension Policy {
    /// Every policy that `text` stands for, where a number may be `FROM..TO/STEP` with both ends included.
    package static func expanding(_ text: String) throws(InputError) -> [Policy] {
        var texts = [""]
        for (index, part) in text.split(separator: ",", omittingEmptySubsequences: false).enumerated() {
            let choices = try choices(for: part).map { index == 0 ? $0 : "," + $0 }
            try Limit.runs.check(texts.count * choices.count)
            texts = texts.flatMap { start in choices.map { start + $0 } }
        }
        return try texts.map { text throws(InputError) in try Policy(text) }
    }

    private static func choices(for part: Substring) throws(InputError) -> [String] {
        guard let separator = part.firstIndex(where: { $0 == ":" || $0 == "=" }) else { return [String(part)] }
        let name = part[...separator]
        let range = part[separator...].dropFirst()
        guard let dots = range.indices.first(where: { range[$0...].hasPrefix("..") }) else { return [String(part)] }
        let rest = range[dots...].dropFirst(2).split(separator: "/", omittingEmptySubsequences: false)
        guard rest.count == 2, let from = Double(decimal: range[..<dots].trimmed),
            let to = Double(decimal: rest[0].trimmed),
            let step = Double(decimal: rest[1].trimmed), from <= to, step >= 0.001
        else { throw InputError("\(quoted(range)) is not a rising range with a step, like 0..500/50") }
        let steps = ((to - from) / step - 1e-9).rounded(.up)
        try Limit.runs.check(Int(min(steps, 1e9)) + 1)
        return ((0..<Int(steps)).map { from + Double($0) * step } + [to]).map { name + $0.plain }
    }
}
