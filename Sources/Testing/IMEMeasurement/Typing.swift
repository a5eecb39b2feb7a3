import IMEPolicy

/// The typist's side of a search, which is the same whatever the search box does.
package struct Typing: Sendable {
    package let id: String
    /// The name of the row that the typist wants.
    package let target: String?
    /// Of every event in the trace, edit or not.
    package private(set) var eventTimes: [Double]
    package private(set) var edits: [Edit] = []
    private var firstAction: Double?

    /// When the typist first changed anything, which times count from.
    package var start: Double { firstAction ?? 0 }

    /// With no edits yet.
    package init(_ trace: Trace) { self.init(id: trace.id, target: trace.target, eventTimes: trace.events.map(\.time)) }

    package init(id: String, target: String?, eventTimes: [Double]) {
        self.id = id
        self.target = target
        self.eventTimes = eventTimes
        edits.reserveCapacity(eventTimes.count)
    }

    /// Returns whether the moment is an edit. `texts` numbers this search's texts.
    @discardableResult
    package mutating func add(_ moment: Moment, texts: inout QueryTable) -> Bool {
        if firstAction == nil && !moment.isBlank { firstAction = moment.time }
        var field = texts.read(moment.searchedField, tokens: moment.searchedTokens, scope: moment.scope)
        field.reachesShouldChange = moment.reachesShouldChange
        guard field.isEdit(after: edits.last?.field ?? .empty) else { return false }
        edits.append(Edit(time: moment.time, field: field))
        return true
    }

    /// The same keys, with every gap `factor` times as long.
    package func slowed(by factor: Double) -> Typing {
        var slowed = self
        slowed.firstAction = 0
        slowed.edits = edits.map { Edit(time: ($0.time - start) * factor, field: $0.field) }
        slowed.eventTimes = eventTimes.map { ($0 - start) * factor }
        return slowed
    }
}
