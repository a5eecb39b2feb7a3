import IMESupport

enum Help {
    static var overview: String {
        let commands = Command.all.map { "  " + $0.name.padded(to: 13) + $0.summary.wrapped(indent: 15) + "\n" }
            .joined()
        return """
            imesim replays Japanese IME typing against a search box, and measures when to ask for results.

            Usage: imesim COMMAND [OPTIONS]

            \(commands)
            Start with `imesim bench`, which needs no files. `imesim COMMAND --help` has options and examples.
            Exit status: 0 done; 1 a regression or a fault; 2 bad usage or input; 3 a backend or browser failed.

            """
    }

    static func text(for command: Command) -> String {
        let options = command.groups.isEmpty ? nil : "[OPTIONS]"
        let usage = ["Usage: imesim", command.name, options, command.operands].compactMap { $0 }
        let examples = command.examples.map { "  imesim \(command.name) \($0)".withoutTrailingSpaces + "\n" }
        let rest = command.groups.map { OptionGroup($0.title, $0.options.filter { !command.common.contains($0) }) }
        let groups = ([OptionGroup("Common options", command.common)] + rest).filter { !$0.options.isEmpty }
        let opening = [
            command.summary.wrapped() + ".\n", usage.joined(separator: " ") + "\n",
            "Examples:\n" + examples.joined(),
        ]
        return (opening + groups.map(list)).joined(separator: "\n")
    }

    private static func list(_ group: OptionGroup) -> String {
        let column = 30
        let lines = group.options.map { option in
            "  \(option.name) \(option.valueName ?? "")".padded(to: column) + option.help.wrapped(indent: column) + "\n"
        }
        return group.title + ":\n" + lines.joined()
    }
}
