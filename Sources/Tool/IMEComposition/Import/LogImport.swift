import Foundation
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Corpus {
    /// Reads browsers' event logs and apps' CSV logs, keeping their clocks. A trace is named after its file.
    package init(importing files: [TextFile], origin: Trace.Origin, target: String?) throws {
        var traces = [Trace]()
        var ids = Set<String>()
        for file in files {
            let name = URL(fileURLWithPath: file.name).deletingPathExtension().lastPathComponent.nfc
            let isJSON = file.firstMark == "{" || file.firstMark == "["
            let found =
                isJSON
                ? [Trace(id: name, events: try BrowserLog.edits(in: file))] : try FieldLog.traces(in: file, name: name)
            guard found.contains(where: { !$0.events.isEmpty }) else { throw file.error("the log has no edits") }
            for var trace in found {
                let id = trace.id
                var copy = 1
                while !ids.insert(trace.id).inserted {
                    copy += 1
                    trace.id = "\(id)-\(copy)"
                }
                trace.origin = origin
                trace.target = trace.target ?? target
                traces.append(trace)
            }
        }
        self.init(traces: traces)
    }

    /// Signs that the logs were not written as the importer expects.
    package var importWarnings: [String] {
        var warnings: [String] = []
        if let longest = traces.filter({ $0.events.count > 2 }).map(\.duration).max(), longest < 60 {
            warnings.append(
                "the longest trace lasts \(longest.plain) ms; if the log's times are in seconds, multiply them by 1000")
        }
        let open = traces.filter {
            if case .state(let state, _) = $0.events.last?.content { state.isComposing } else { false }
        }
        if let first = open.first {
            warnings.append(
                "\(open.count) of \(traces.count.counting("trace")), such as \(quoted(first.id)), ended inside a composition, so "
                    + "a policy that waits for the commit never asks for the last text. That is right if the typist picked a row "
                    + "without committing; otherwise the log missed the commit (on Android, log finishComposingText too)"
            )
        }
        return warnings
    }
}

extension [Trace.Event] {
    /// Clocks in logs step back a little, so order is trusted over time. A long step back is damage.
    mutating func appendLogged(_ state: FieldState, at time: Double, key: String? = nil) throws(InputError) {
        let latest = last?.time ?? 0
        guard try Trace.Event.checkedTime(time) > latest - 1000 else {
            throw InputError("time runs backwards, from \(latest.plain) to \(time.plain)")
        }
        var composed = state
        composed.before = state.before.nfc
        composed.marked = state.marked.nfc
        composed.after = state.after.nfc
        try composed.checkLimits()
        try Limit.events.check(count + 1)
        append(Trace.Event(time: Swift.max(time, latest), .state(composed, key: key)))
    }
}
