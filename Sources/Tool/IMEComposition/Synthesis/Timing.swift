import Foundation
import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESupport

/// How long a synthetic typist takes between keys.
package struct Timing: Sendable {
    /// The mean and deviation of ln(ms) between keys, computed from 2,329 typists in Aalto University's
    /// 136M Keystrokes (Dhakal et al., CHI 2018). They copied English: no timed Japanese corpus is public.
    package enum Typist: String, CaseIterable, Sendable {
        case slow, average, fast

        fileprivate var logGap: (mean: Double, deviation: Double) {
            switch self {
            case .slow: (5.689, 0.692)
            case .average: (5.237, 0.693)
            case .fast: (4.801, 0.545)
            }
        }
    }

    enum Gap: CaseIterable {
        case typing
        /// Before converting, tapping a candidate or committing.
        case deciding
        /// Before the first Backspace of a correction.
        case noticingSlip
    }

    package var typist = Typist.average
    /// How many times longer the pause before converting or committing is. An assumption: it has not been measured.
    package var decidingFactor = 1.5
    private var recorded: [Gap: [Double]] = [:]

    /// Two typists report 275 and 589 ms a flick. This puts the average typist's median between them, at 400 ms.
    private static let phoneFactor = 400.0 / 171

    package init() {}

    /// Draws gaps from those of a recording, so that its shape is kept along with its speed.
    package init(like traces: [[Moment]]) throws(InputError) {
        for moments in traces {
            // Browsers report one key several times within a few milliseconds.
            let steps = zip(moments, moments.dropFirst()).filter { $1.time - $0.time >= 25 }
            for (previous, moment) in steps {
                recorded[Self.gap(from: previous.field, to: moment.field), default: []].append(
                    moment.time - previous.time)
            }
        }
        let count = recorded[.typing]?.count ?? 0
        if count < 20 {
            throw InputError("only \(count.counting("gap")) between keys; fitting the timing takes at least 20")
        }
    }

    private static func gap(from old: FieldState, to new: FieldState) -> Gap {
        if !new.text.isEmpty, new.text.count < old.text.count, old.text.hasPrefix(new.text) { return .noticingSlip }
        let converts = new.marked.unicodeScalars.contains { $0.isKanji || $0.isKatakana }
        return converts || (old.isComposing && !new.isComposing) ? .deciding : .typing
    }

    /// `pace` is a standard normal value, drawn once for each typist.
    func draw(_ gap: Gap, pace: Double, onPhone: Bool, using random: inout SeededRandom) -> Double {
        if let typing = recorded[.typing] {
            return random.pick(recorded[gap].flatMap { $0.count >= 5 ? $0 : nil } ?? typing)
        }
        let (mean, deviation) = typist.logGap
        if gap == .noticingSlip { return exp(6.184 + mean - Typist.average.logGap.mean + 0.539 * random.normal()) }
        // One log-normal has too few long pauses, and pauses are what fire a debounce. This mixture fits the data.
        let mixture = random.chance(0.535) ? 4.980 + 0.386 * random.normal() : 5.532 + 0.836 * random.normal()
        let standard = (mixture - Typist.average.logGap.mean) / Typist.average.logGap.deviation
        // Of the deviation of 0.693, 0.359 lies between typists and the rest within one.
        let betweenTypists = 0.359 / 0.693
        let spread = betweenTypists * pace + (1 - betweenTypists * betweenTypists).squareRoot() * standard
        return exp(mean + deviation * spread) * (onPhone ? Self.phoneFactor : 1)
            * (gap == .deciding ? decidingFactor : 1)
    }
}
