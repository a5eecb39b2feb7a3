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
        let column = 30
        let rest = command.groups.map { group in
            OptionGroup(
                group.title, group.options.filter { option in !command.common.contains { $0.name == option.name } })
        }
        let groups = ([OptionGroup("Common options", command.common)] + rest).filter { !$0.options.isEmpty }.map {
            group in
            group.title + ":\n"
                + group.options.map { option in
                    ("  " + option.name + " " + (option.valueName ?? "")).padded(to: column)
                        + option.help.wrapped(indent: column) + "\n"
                }.joined()
        }
        let usage = ["Usage: imesim", command.name, command.groups.isEmpty ? nil : "[OPTIONS]", command.operands]
            .compactMap { $0 }
        let examples =
            "Examples:\n"
            + command.examples.map { "  imesim \(command.name) \($0)".withoutTrailingSpaces + "\n" }.joined()
        return ([command.summary.wrapped() + ".\n", usage.joined(separator: " ") + "\n", examples] + groups).joined(
            separator: "\n")
    }
}
