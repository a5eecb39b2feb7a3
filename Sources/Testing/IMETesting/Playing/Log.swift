import IMEMeasurement
import IMEPolicy

/// All that happened to one model, in order, on the trace's clock.
struct Log: Sendable {
    enum Event: Sendable {
        case typed(Moment)
        case asked(String)
        /// Requests are numbered from 0.
        case answered(number: Int, rows: [String])
        /// The model's word that its rows now answer this text.
        case drew(String)
        /// A look at the rows; nil if they were the same.
        case saw([String]?)
        case submitted
    }

    var script: Script
    var events: [(time: Double, event: Event)] = []
    /// The rows before the first key.
    var initialRows: [String] = []
    /// After each moment, the text that the model held just before the next. Empty if it cannot be read back.
    var texts: [String] = []
    /// Whether the box has `keyDown`.
    var takesKeys = false

    var lastText: String { script.moments.last?.field.text ?? "" }

    var requests: [(time: Double, text: String)] {
        events.compactMap { time, event in if case .asked(let text) = event { (time, text) } else { nil } }
    }

    var screens: [(time: Double, rows: [String])] {
        events.compactMap { time, event in if case .saw(let rows?) = event { (time, rows) } else { nil } }
    }

    /// Whether the model asked, or changed its rows to anything but nothing, while text was marked.
    var actsWhileComposing: Bool {
        var isComposing = false
        return events.contains { _, event in
            switch event {
            case .typed(let moment):
                isComposing = moment.field.isComposing
                return false
            case .asked: return isComposing
            case .saw(let rows): return isComposing && rows?.isEmpty == false
            case .answered, .drew, .submitted: return false
            }
        }
    }

    /// Whether the search was left undone: rows came and none was shown, or the last text led to nothing.
    var looksUnfinished: Bool {
        let screens = screens
        let gotRows = events.contains { if case .answered(_, let rows) = $0.event { !rows.isEmpty } else { false } }
        if gotRows && screens.isEmpty { return true }
        if lastText.isEmpty || requests.contains(where: { $0.text == lastText }) { return false }
        let rows = screens.last?.rows ?? []
        return script.target.map { !rows.contains($0) } ?? screens.isEmpty
    }
}
