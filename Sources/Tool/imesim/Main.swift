import Foundation
import IMEPolicy

@main
enum Main {
    static let version = "1.0.0"

    static func main() async {
        // Past a limit on file size, a write should fail and be cleaned up, not kill us.
        signal(SIGXFSZ, SIG_IGN)
        // The first use of the terminal starts the half second in which no progress is shown.
        Terminal.clearProgress()
        var status: ExitStatus
        do {
            status = try await run(Array(CommandLine.arguments.dropFirst()))
        } catch {
            Terminal.note((error as? InputError)?.file == nil ? "imesim: \(error.explained)" : error.explained)
            status = error is ServiceError ? .serviceFailed : .badInput
        }
        exit(status.rawValue)
    }

    private static func run(_ words: [String]) async throws -> ExitStatus {
        switch words.first {
        case "--version":
            try Terminal.print("imesim \(version)\n")
        case nil, "--help", "-h", "help":
            try Terminal.print(words.dropFirst().first.map { Help.text(for: try Command.named($0)) } ?? Help.overview)
        case let name?:
            let command = try Command.named(name)
            let arguments = try Arguments(words.dropFirst(), for: command)
            guard arguments.has(.help) else {
                try arguments.hideSecrets()
                return try await command.run(arguments)
            }
            try Terminal.print(Help.text(for: command))
        }
        return .done
    }
}
