/// Input that cannot be used: a file, an option or a value. It reads `FILE:LINE: cause` where those are known.
public struct InputError: Error, Equatable, CustomStringConvertible {
    package var cause: String
    package var file: String?
    package var line: Int?
    /// The settings that would mend it, such as `nameColumn`. The command line turns them into its flags.
    package var settings: [String]

    package init(_ cause: String, settings: [String] = [], file: String? = nil, line: Int? = nil) {
        self.cause = cause
        self.settings = settings
        self.file = file
        self.line = line
    }

    /// The cause, after its place if that is known.
    public var description: String {
        guard let file else { return cause }
        return file + (line.map { ":\($0)" } ?? "") + ": " + cause
    }

    /// Runs `work`, and adds this place to an input error that does not know its own.
    package static func locating<Value>(file: String?, line: Int? = nil, _ work: () throws -> Value) throws -> Value {
        do {
            return try work()
        } catch let error as InputError where error.file == nil {
            throw InputError(error.cause, settings: error.settings, file: file, line: error.line ?? line)
        }
    }
}

/// A backend, a browser or an outside IME failed.
package struct ServiceError: Error, CustomStringConvertible {
    package let description: String
    /// As in `InputError`.
    package let settings: [String]

    package init(_ description: String, settings: [String] = []) {
        self.description = description
        self.settings = settings
    }
}

/// The user's text in quotes, cut short enough for a one-line message.
package func quoted(_ text: some StringProtocol) -> String {
    let head = text.unicodeScalars.prefix(60)
    return "'" + String(String.UnicodeScalarView(head)) + (head.count < text.unicodeScalars.count ? "…'" : "'")
}
