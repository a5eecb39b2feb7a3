import Foundation
import IMECore
import IMEJSON
import IMEStorage
import IMETrace
import IMEUnicode

extension Corpus {
    /// Reads browsers' event logs and apps' CSV logs, keeping their clocks. A trace is named after its file.
    package init(importing files: [TextFile], origin: Trace.Origin, target: String?) throws {
        var (traces, ids) = ([Trace](), Set<String>())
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
                (trace.origin, trace.target) = (origin, trace.target ?? target)
                traces.append(trace)
            }
        }
        self.init(traces: traces)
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
        (composed.before, composed.marked, composed.after) = (state.before.nfc, state.marked.nfc, state.after.nfc)
        try composed.checkLimits()
        try Limit.events.check(count + 1)
        append(Trace.Event(time: Swift.max(time, latest), .state(composed, key: key)))
    }
}
