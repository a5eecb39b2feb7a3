/// The `name:value,option,option=value` form that policies, platforms and latencies are written in.
package struct Specification {
    package struct Option {
        package let name: String
        package let value: String?

        package init(_ text: Substring, separator: Character = "=") {
            let parts = text.split(separator: separator, maxSplits: 1, omittingEmptySubsequences: false)
            name = parts[0].trimmed
            value = parts.dropFirst().first?.trimmed
        }

        package func requiredValue(like example: String) throws(InputError) -> String {
            guard let value, !value.isEmpty else { throw InputError("\(name) needs a value, as in \(example)") }
            return value
        }

        /// A bare option is on.
        package func isOn() throws(InputError) -> Bool {
            switch value {
            case nil, "true", "yes": true
            case "false", "no": false
            case let other?: throw InputError("\(name) is true or false, not \(quoted(other))")
            }
        }
    }

    package let head: Option
    package let options: [Option]

    package init(_ text: String) {
        let parts = text.split(separator: ",", omittingEmptySubsequences: false)
        head = Option(parts[0], separator: ":")
        options = parts.dropFirst().map { Option($0) }
    }
}

extension Substring {
    /// Without white space at either end, the ideographic space included.
    package var trimmed: String {
        var scalars = unicodeScalars
        while scalars.first?.properties.isWhitespace == true { scalars.removeFirst() }
        while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
        return String(Substring(scalars))
    }
}

extension String {
    package var trimmed: String { self[...].trimmed }
}
