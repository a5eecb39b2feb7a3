import IMEPolicy

private enum Shell: String, CaseIterable {
    case bash, zsh, fish
}

extension Command {
    static let completions = Command(
        name: "completions", summary: "Print a completion script for bash, zsh or fish", operands: "SHELL",
        examples: [
            "bash > ~/.local/share/bash-completion/completions/imesim", "zsh > \"${fpath[1]}/_imesim\"",
            "fish > ~/.config/fish/completions/imesim.fish",
        ]
    ) { arguments in
        guard arguments.operands.count == 1 else { throw InputError("name one shell: bash, zsh or fish") }
        switch try Shell.named(arguments.operands[0], kind: "shell") {
        case .bash: try Terminal.print(bashScript)
        case .zsh: try Terminal.print(zshScript)
        case .fish: try Terminal.print(fishScript)
        }
        return .done
    }

    private static var bashScript: String {
        let cases = all.flatMap { command in
            let values = command.options.filter { $0.valueName != nil }.map {
                "    '\(command.name) \($0.name)') words='\($0.choices.joined(separator: " "))' ;;"
            }
            let operands = command.name == "completions" ? Shell.names : []
            return values + [
                "    '\(command.name) '*) words='\((command.options.map(\.name) + operands).joined(separator: " "))' ;;"
            ]
        }
        return """
            _imesim() {
              local words='\(all.map(\.name).joined(separator: " ")) --help --version'
              ((COMP_CWORD > 1)) && case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}" in
            \(cases.joined(separator: "\n"))
              esac
              COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))
            }
            complete -o default -F _imesim imesim

            """
    }

    private static var zshScript: String {
        let cases = all.map { command in
            let options = command.options.map { option in
                let action =
                    option.valueName == "FILE"
                    ? "_files" : option.choices.isEmpty ? " " : "(\(option.choices.joined(separator: " ")))"
                return "*\(option.name)[\(option.hint)]" + (option.valueName == nil ? "" : ":value:\(action)")
            }
            let operands =
                command.name == "completions" ? ["1:shell:(\(Shell.names.joined(separator: " ")))"] : ["*:file:_files"]
            return
                "    \(command.name)) _arguments \((options + operands).map(\.shellQuoted).joined(separator: " \\\n      ")) ;;"
        }
        return """
            #compdef imesim
            if ((CURRENT == 2)); then
              local -a subcommands=(\(all.map { "\($0.name):\($0.summary)".shellQuoted }.joined(separator: " ")))
              _describe command subcommands
            else
              shift words
              ((CURRENT--))
              case $words[1] in
            \(cases.joined(separator: "\n"))
              esac
            fi

            """
    }

    private static var fishScript: String {
        let lines = all.flatMap { command in
            ["-n __fish_use_subcommand -f -a \(command.name) -d \(command.summary.shellQuoted)"]
                + command.options.map { option in
                    let value =
                        option.valueName == nil
                        ? ""
                        : option.valueName == "FILE" ? " -r -F" : " -x -a '\(option.choices.joined(separator: " "))'"
                    return
                        "-n '__fish_seen_subcommand_from \(command.name)' -l \(option.name.dropFirst(2))\(value) -d \(option.hint.shellQuoted)"
                }
        }
        let shells = "-n '__fish_seen_subcommand_from completions' -f -a '\(Shell.names.joined(separator: " "))'"
        return (lines + [shells]).map { "complete -c imesim \($0)\n" }.joined()
    }
}

extension Option {
    fileprivate var choices: [String] { if case .choice(_, let choices) = value { choices } else { [] } }

    /// The first clause of the help, short enough for a menu.
    fileprivate var hint: String { String(help.prefix { !";:[]".contains($0) }) }
}
