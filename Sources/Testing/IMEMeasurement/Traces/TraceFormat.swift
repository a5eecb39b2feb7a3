import IMEMatching
import IMEPolicy
import IMESupport

extension Trace {
    private static let version = 1

    package init(json: JSON) throws(InputError) {
        try json.checkVersion(upTo: Self.version)
        if json["events"] == nil && json["type"] != nil {
            throw InputError("this is a browser's event log; turn it into a corpus with imesim import")
        }
        let listed = try json.requiredArray("events")
        try Limit.events.check(listed.count)
        self.init(id: try json.requiredText("id"), target: try json.text("target"), events: [])
        if target?.isEmpty == true { target = nil }
        // Another tool may use this name for a note of its own, and unknown fields are ignored.
        origin = json["origin"]?.string.flatMap(Origin.init) ?? .unknown
        events.reserveCapacity(listed.count)
        for event in listed {
            do {
                events.append(try Event(json: event, notBefore: events.last?.time ?? 0))
            } catch {
                throw InputError("event \(events.count + 1): \(error.cause)")
            }
        }
        keyboard = json["keyboard"]?.string.flatMap(Keyboard.init)
        for (reading, list) in json["offered"]?.members ?? [] {
            offered[reading.nfc] = list.array?.compactMap(\.string?.nfc).filter { !$0.isEmpty }
        }
        guard holdsKeys else { return }
        if holdsStates {
            throw InputError(
                "some events have \"marked\" and some only \"key\"; a trace is recorded or typed, not both")
        }
        if let name = try json.text("keyboard") { keyboard = try Keyboard.named(name, kind: "keyboard") }
    }

    package var json: JSON {
        let lists = offered.sorted { $0.key < $1.key }.map { ($0.key, JSON.array($0.value.map(JSON.string))) }
        let json: JSON = [
            "version": JSON(Self.version), "id": .string(id), "target": JSON(target),
            "origin": .string(origin.rawValue),
            "keyboard": JSON(keyboard?.rawValue), "offered": lists.isEmpty ? .null : .object(lists),
            "events": .array(events.map(\.json)),
        ]
        return json.withoutNullMembers
    }
}

extension Trace.Event {
    fileprivate init(json: JSON, notBefore earliest: Double) throws(InputError) {
        guard json.members != nil else { throw InputError("expected a JSON object, in braces") }
        time = try Self.checkedTime(json.requiredNumber("t"))
        guard time >= earliest else { throw InputError("time runs backwards, from \(earliest.plain) to \(time.plain)") }
        let before = try json.text("before")
        let marked = try json.text("marked")
        let after = try json.text("after")
        if before != nil || marked != nil || after != nil {
            var state = FieldState(before: before ?? "", marked: marked ?? "", after: after ?? "")
            state.holdsEmptyComposition = state.marked.isEmpty && json["composing"]?.bool == true
            try state.checkLimits()
            content = .state(state, key: json["key"]?.string)
        } else if let key = try json.text("key") {
            content = .key(try Key(name: key))
        } else if json["action"] != nil {
            content = .action(try FieldAction(json: json))
        } else {
            throw InputError("it needs \"key\", \"marked\" or \"action\"")
        }
    }

    package static func checkedTime(_ time: Double) throws(InputError) -> Double {
        guard (0...Limit.latestTime).contains(time) else {
            throw InputError("the time \(time.plain) is outside 0 to 10^13 ms")
        }
        return time
    }

    fileprivate var json: JSON {
        let details: JSON =
            switch content {
            case .key(let key): ["key": .string(key.name)]
            case .action(let action): action.json
            case .state(let state, let key):
                [
                    "key": JSON(key), "before": .string(state.before), "marked": .string(state.marked),
                    "after": JSON(state.after.isEmpty ? nil : state.after),
                    "composing": state.holdsEmptyComposition ? .bool(true) : .null,
                ]
            }
        return JSON.object([("t", .number(time))]).adding(details).withoutNullMembers
    }
}
