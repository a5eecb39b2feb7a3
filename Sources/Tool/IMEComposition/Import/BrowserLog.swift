import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// Finds the edits in a log of DOM events. `Recorder/logger.js` does the same in the browser, and a test holds the two
/// together.
///
/// Every `input` is an edit, and so is a composition that ends without one. Browsers differ at a commit: Chromium
/// sends `input` then `compositionend`, Firefox adds a second `input` after that, and WebKit first removes the text.
struct BrowserLog {
    private struct Event: Sendable {
        let time: Double
        let type: String
        let value: String
        let data: String?
        let inputType: String?
        let isComposing: Bool?
        let selection: Range<Int>
        let key: String?
    }

    /// Events of one key come within a few milliseconds. A blur comes much later.
    private static let sameKeyWindow = 30.0
    private static let types = ["keydown", "keyup", "compositionstart", "compositionupdate", "compositionend", "input"]

    private let events: [Event]
    /// How much of the text stands before and after the open composition, in UTF-16 units.
    private var around: (before: Int, after: Int)?
    private var announced: String?

    static func edits(in file: TextFile) throws -> [Trace.Event] {
        let records = try file.jsonRecords(read).compactMap { line, event in event.map { (line: line, event: $0) } }
        var log = BrowserLog(events: records.map(\.event))
        var edits = [Trace.Event]()
        var key = String?.none
        var wasComposing = false
        for (index, (line, event)) in records.enumerated() {
            if event.type == "keydown" { key = event.key ?? key } else if event.type == "keyup" { key = nil }
            guard let state = log.state(after: index, wasComposing: wasComposing) else { continue }
            try file.locating(line: line) { try edits.appendLogged(state, at: event.time, key: key) }
            key = nil
            wasComposing = state.isComposing
        }
        return edits
    }

    private mutating func state(after index: Int, wasComposing: Bool) -> FieldState? {
        let event = events[index]
        let length = event.value.utf16.count
        switch event.type {
        case "compositionstart":
            around = (event.selection.lowerBound, length - event.selection.upperBound)
            announced = nil
        case "compositionupdate":
            announced = event.data
        case "compositionend":
            around = nil
            if wasComposing && !isFollowedByPlainInput(index) { return committed(event) }
        case "input":
            guard event.isComposing ?? (around != nil), !endsComposition(index) else { return committed(event) }
            var state = FieldState(text: event.value, markedUTF16: markedRange(in: event))
            state.holdsEmptyComposition = state.marked.isEmpty
            around = (state.before.utf16.count, state.after.utf16.count)
            return state
        default: break
        }
        return nil
    }

    private func committed(_ event: Event) -> FieldState {
        FieldState(text: event.value, markedUTF16: event.selection.upperBound..<event.selection.upperBound)
    }

    /// The selection cannot be trusted during a composition, but its text and its surroundings can.
    private func markedRange(in event: Event) -> Range<Int> {
        let units = Array(event.value.utf16)
        let start = min(around?.before ?? event.selection.lowerBound, units.count)
        let between = start..<max(start, units.count - (around?.after ?? 0))
        if event.inputType == "deleteCompositionText" { return start..<start }
        guard let marked = (event.data ?? announced).map({ Array($0.utf16) }), !marked.isEmpty else { return between }
        // Android takes a committed word back into a composition, which then starts before the caret did.
        let starts = units.indices.filter { units[$0...].starts(with: marked) }
        guard let nearest = starts.last(where: { $0 <= start }) ?? starts.first else { return between }
        return nearest..<nearest + marked.count
    }

    private func endsComposition(_ index: Int) -> Bool {
        events[index].inputType == "insertFromComposition"
            || (next(after: index)?.type == "compositionend" && !isFollowedByPlainInput(index + 1))
    }

    private func isFollowedByPlainInput(_ index: Int) -> Bool {
        next(after: index).map { $0.type == "input" && $0.isComposing != true } ?? false
    }

    private func next(after index: Int) -> Event? {
        index + 1 < events.count && events[index + 1].time - events[index].time <= Self.sameKeyWindow
            ? events[index + 1] : nil
    }

    @Sendable private static func read(_ json: JSON) throws -> Event? {
        if json["events"] != nil {
            throw InputError("this is a corpus already, and can be replayed as it is", settings: ["corpus"])
        }
        let type = try json.requiredText("type").folded.trimmed
        let time = try json.requiredNumber("t")
        guard types.contains(type) else { return nil }
        // Offsets count the text as the browser had it, so it is not normalised yet.
        guard let value = json["value"]?.string ?? (type.hasPrefix("key") ? "" : nil) else {
            throw InputError("\"value\" must hold the field's text")
        }
        let length = value.utf16.count
        try Limit.fieldText.check(length)
        func offset(_ name: String) -> Int { json[name]?.number.map { Int(min(max($0, 0), Double(length))) } ?? length }
        let end = offset("selectionEnd")
        return Event(
            time: time, type: type, value: value, data: json["data"]?.string, inputType: json["inputType"]?.string,
            isComposing: json["isComposing"]?.bool, selection: min(offset("selectionStart"), end)..<end,
            key: keyName(json))
    }

    /// During a composition `key` is only "Process", so the name comes from the physical key.
    private static func keyName(_ json: JSON) -> String? {
        let key = json["key"]?.string ?? ""
        let code = json["code"]?.string ?? ""
        if !["Process", "Unidentified", ""].contains(key) { return key == " " ? "Space" : key }
        if code.hasPrefix("Key") || code.hasPrefix("Digit") { return code.suffix(1).lowercased() }
        return code == "Minus" ? "-" : ["Unidentified", ""].contains(code) ? nil : code
    }
}
