import IMEPolicy

/// One row of the table that parsing, help and shell completions all read.
struct Option: Sendable {
    enum Value: Sendable {
        case none
        case text(String)
        case inputFile
        case outputFile
        /// Completions offer these choices. The code that reads the option may accept others too.
        case choice(String, [String])
    }

    let name: String
    let value: Value
    let help: String

    init(_ name: String, _ value: Value = .none, _ help: String) {
        self.name = "--" + name
        self.value = value
        self.help = help
    }

    var valueName: String? {
        switch value {
        case .none: nil
        case .inputFile, .outputFile: "FILE"
        case .text(let name), .choice(let name, _): name
        }
    }
}

extension Option: Equatable {
    /// Only names are compared, since commands may give one flag help texts of their own.
    static func == (left: Option, right: Option) -> Bool { left.name == right.name }
}

struct OptionGroup: Sendable {
    let title: String
    let options: [Option]

    init(_ title: String, _ options: [Option]) {
        self.title = title
        self.options = options
    }
}

enum ExitStatus: Int32 {
    case done, regression, badInput, serviceFailed
}

struct Command: Sendable {
    let name: String
    let summary: String
    /// How its operands are written in the usage line; nil if it takes none.
    var operands: String?
    var groups: [OptionGroup] = []
    /// The options that help lists first.
    var common: [Option] = []
    let examples: [String]
    let run: @MainActor @Sendable (Arguments) async throws -> ExitStatus

    var options: [Option] { groups.flatMap(\.options) + [.help] }

    static var all: [Command] {
        [
            .bench, .sweep, .check, .audit, .compose, .search, .synth, .record, .importLogs, .keys, .ship, .platforms,
            .events, .completions,
        ]
    }

    static func named(_ name: String) throws(InputError) -> Command {
        guard let command = all.first(where: { $0.name == name }) else {
            throw .unknown("command", name, among: all.map(\.name))
        }
        return command
    }
}

extension Option {
    static let help = Option("help", .none, "Show this help")
    static let json = Option("json", .none, "Print JSON")
    static let seed = Option("seed", .text("N"), "Seed for everything random (default 1)")
}
