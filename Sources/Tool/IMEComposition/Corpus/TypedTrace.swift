import IMEMatching
import IMEMeasurement
import IMEPolicy

extension Corpus {
    /// With every trace of keys typed, as the field states that they give. Recorded states stand as they are.
    package func recordingStates(with settings: TypingSettings) throws -> Corpus {
        let batches = try traces.batches(of: settings.batchSize).parallelMap { batch in
            try batch.map(TracePlayer(settings: settings).recordingStates)
        }
        return Corpus(traces: Array(batches.joined()))
    }
}

extension TracePlayer {
    fileprivate func recordingStates(of trace: Trace) throws -> Trace {
        guard trace.holdsKeys else { return trace }
        try trace.locating {
            guard trace.events.allSatisfy({ $0.key != nil }) else {
                throw InputError("this trace acts on tokens, scope or focus, which field states cannot hold")
            }
        }
        var recorded = trace
        recorded.events = try moments(of: trace).map { Trace.Event(time: $0.time, field: $0.field, key: $0.cause) }
        recorded.offered = [:]
        return recorded
    }
}
