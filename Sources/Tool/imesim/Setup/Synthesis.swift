import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Synthesizer {
    /// Shows progress, and warns of what could not be typed.
    func reportingTraces(for intents: [Intent], count: Int, seed: UInt64) throws -> [Trace] {
        if intents.contains(where: { $0.weight != 1 }) {
            Terminal.note("Searches are drawn in proportion to their weights or counts.")
            if intents[0].isRankedByWeight {
                Terminal.warn(
                    "the same weights rank the rows, so targets come up after fewer keys than if the ranking were less "
                        + "than perfect, which favours short queries; --draw-column takes another column, or none")
            }
        }
        let (traces, untypeable) = try traces(for: intents, count: count, seed: seed) {
            Terminal.progress("Synthesising", $0, of: count)
        }
        if let first = untypeable.first {
            Terminal.warn(
                "left out \(untypeable.count.counting("text")) that the keyboard or the IME could not produce, such as \(quoted(first))"
                    + "; a reading in plain kana usually mends that"
            )
        }
        return traces
    }
}
