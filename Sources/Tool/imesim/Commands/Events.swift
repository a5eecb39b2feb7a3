import IMEAudit
import IMEBrowser
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Command {
    static let events = Command(
        name: "events", summary: "Print the commands that type a script into Chromium, for the Playwright helpers",
        operands: "SCRIPT",
        groups: [OptionGroup("Events", [.order]), .typing, .catalog],
        examples: ["'kanji{Space}{Enter}' --order safari"]
    ) { arguments in
        guard arguments.operands.count == 1 else {
            throw InputError("events needs one script, such as 'kanji{Space}{Enter}'")
        }
        let order: KeyOrder = try arguments.choice(.order) ?? .linux
        let field = try TypingField(arguments.typingSettings(converting: [arguments.catalog()]))
        var keyboard = PageKeyboard()
        let keys = try Key.script(arguments.operands[0].nfc).map { key in
            try Platform.generic.reportedStates(for: field.press(key)).suffix(1).flatMap {
                keyboard.inputs(reaching: $0, key: key.name, order: order)
            }
        }
        try Terminal.print(json: PageInput.forOtherDrivers(keys))
        return .done
    }
}
