/// Input that cannot be used: a file, an option or a value. It reads `FILE:LINE: cause` where those are known.
public struct InputError: Error, Equatable, CustomStringConvertible {
    package var cause: String
    package var file: String?
    package var line: Int?

    package init(_ cause: String, file: String? = nil, line: Int? = nil) {
        self.cause = cause
        self.file = file
        self.line = line
    }

    public var description: String {
        guard let file else { return cause }
        return file + (line.map { ":\($0)" } ?? "") + ": " + cause
    }

    /// Runs `work`, and adds this place to an input error that does not know its own.
    package static func locating<Value>(file: String?, line: Int? = nil, _ work: () throws -> Value) throws -> Value {
        do {
            return try work()
        } catch let error as InputError where error.file == nil {
            throw InputError(error.cause, file: file, line: error.line ?? line)
        }
    }
}

/// A backend or an outside IME failed.
package struct ServiceError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// The user's text in quotes, cut short enough for a one-line message.
package func quoted(_ text: some StringProtocol) -> String {
    let head = text.unicodeScalars.prefix(60)
    return "'" + String(String.UnicodeScalarView(head)) + (head.count < text.unicodeScalars.count ? "…'" : "'")
}
