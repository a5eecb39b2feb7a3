import IMESupport

extension PageInput {
    /// Nil for a script.
    package var command: (method: String, parameters: JSON)? {
        switch self {
        case .key(let key, let isDown):
            let type = !isDown ? "keyUp" : key.text.isEmpty ? "rawKeyDown" : "keyDown"
            let bits: [PageKey.Modifier: Int] = [.alt: 1, .control: 2, .meta: 4, .shift: 8]
            let event: JSON = [
                "type": .string(type), "key": .string(key.key), "code": .string(key.code),
                "windowsVirtualKeyCode": JSON(key.keyCode),
                "modifiers": JSON(key.modifiers.reduce(0) { $0 + (bits[$1] ?? 0) }),
                "text": .string(isDown ? key.text : ""),
            ]
            return ("Input.dispatchKeyEvent", event)
        case .mark(let text):
            let end = JSON(text.utf16.count)
            return ("Input.imeSetComposition", ["text": .string(text), "selectionStart": end, "selectionEnd": end])
        case .commit(let text): return ("Input.insertText", ["text": .string(text)])
        case .call: return nil
        }
    }
}

extension Tab {
    /// Input events keep their order among themselves, so they need no wait in between. Scripts do.
    func perform(_ inputs: [PageInput], frame: Int?) throws {
        var commands: [(method: String, parameters: JSON)] = []
        for input in inputs {
            commands += input.command.map { [$0] } ?? []
            guard case .call(let function, let arguments) = input else { continue }
            try call(all: commands)
            commands = []
            try evaluate(
                "__imesim.callOnField('\(function.rawValue)', \(JSON.array(arguments.map { JSON($0) }).text))",
                frame: frame)
        }
        try call(all: commands)
    }

    /// `place` has an `x` and a `y`.
    func click(at place: JSON) throws {
        let button = place.adding(["button": "left", "clickCount": 1])
        try call(
            all: ["mousePressed", "mouseReleased"].map {
                ("Input.dispatchMouseEvent", button.adding(["type": .string($0)]))
            })
    }
}

extension PageInput {
    /// For a driver that has a DevTools session of its own, and none of our scripts in the page.
    ///
    /// `start` is a function of the field, and returns where its caret is. Each key is a list of commands and scripts.
    /// A script is a function of the field and of that number.
    package static func forOtherDrivers(_ keys: [[PageInput]]) -> JSON {
        func script(_ call: String) -> JSON {
            .string("(field, start) => {\n\(InjectedScript.fieldFunctions)return fieldFunctions.\(call);\n}")
        }
        let keys = keys.map { inputs in
            JSON.array(
                inputs.map { input in
                    guard case .call(let function, let numbers) = input else {
                        return ["method": JSON(input.command?.method), "params": input.command?.parameters ?? .null]
                    }
                    return [
                        "script": script("\(function.rawValue)(field\(numbers.map { ", start + \($0)" }.joined()))")
                    ]
                })
        }
        return ["version": 1, "start": script("focus(field)"), "keys": .array(keys)]
    }
}
