import IMEMatching
import IMEMeasurement
import IMESystem

/// The built-in IME. Where no dictionary is involved, it follows Mozc key for key.
final class Composer: InputMethod {
    private let table: RomajiTable
    var converter: any Converter
    private let convertsLive: Bool
    private var composition = Composition()
    private var mode = LatinMode()
    private var converting: Conversion?

    init(table: RomajiTable, converter: any Converter, convertsLive: Bool) {
        self.table = table
        self.converter = converter
        self.convertsLive = convertsLive
    }

    var conversion: ConversionView? { converting?.view }

    var kanaBeforeCaret: Unicode.Scalar? {
        converting == nil ? composition.text.unicodeScalars.prefix(composition.caret).last : nil
    }

    var predictions: [String] {
        let reading = composition.settledPart.composition.reading.readingKey
        return reading.isEmpty ? [] : converter.predictions(for: reading)
    }

    func reset() {
        composition.removeAll()
        mode = LatinMode()
        converting = nil
    }

    func press(_ key: Key) -> IMEResponse {
        var response = IMEResponse()
        switch key {
        case .character(let scalar):
            if converting != nil { response.committed = commit() }
            type(scalar)
        case .control(.space) where composition.isEmpty:
            response.committed = "　"
        case .control(let control) where !composition.isEmpty:
            response.committed = converting == nil ? pressWhileComposing(control) : pressWhileConverting(control)
        default:
            response.isConsumed = false
        }
        response.marked = markedText
        response.isConverted = converting != nil
        return response
    }

    private var markedText: String {
        if let converting { return converting.text }
        guard convertsLive else { return composition.text }
        let (settled, pending) = composition.settledPart
        return Conversion(settled, converter: converter, guessesKatakana: false).text + pending
    }

    private func type(_ scalar: Unicode.Scalar) {
        if !table.isCaseSensitive { mode.willType(scalar) }
        composition.insert(scalar, isLatin: mode.isOn, startsAfresh: mode.isFresh, table: table)
        mode.didType(in: &composition)
    }

    private func commit() -> String {
        defer { reset() }
        return markedText
    }

    private func pressWhileComposing(_ key: Key.Control) -> String {
        switch key {
        case .enter, .blur: return commit()
        case .escape: reset()
        case .backspace where composition.caret > 0:
            // The mode comes from both neighbours of the new caret, the one being deleted included.
            mode.follow(position: composition.caret - 1, in: composition)
            composition.remove(at: composition.caret - 1)
        case .delete:
            composition.remove(at: composition.caret)
            mode.follow(position: composition.caret, in: composition)
        case .left, .right, .shrinkSegment, .growSegment:
            let step = key == .left || key == .shrinkSegment ? -1 : 1
            composition.caret = min(max(composition.caret + step, 0), composition.length)
            mode.follow(position: composition.caret, in: composition)
        case .home, .end:
            composition.caret = key == .home ? 0 : composition.length
            mode.revert()
        case .space: pressSpace()
        case .tab, .down:
            let offered = predictions
            if !offered.isEmpty { converting = Conversion(composition, choices: offered) }
        case .f6, .f7, .f8, .f9, .f10:
            converting = Conversion(composition, choices: [composition.text])
            converting?.transliterate(with: key)
        default: break
        }
        if composition.isEmpty { reset() }
        return ""
    }

    /// In Latin mode Space types a space, and a second one converts.
    private func pressSpace() {
        if mode.isOn {
            let followsSpace = composition.caret == composition.length && composition.text.hasSuffix(" ")
            guard followsSpace else {
                return composition.insert(" ", isLatin: true, startsAfresh: mode.isFresh, table: table)
            }
            composition.remove(at: composition.length - 1)
            if composition.isEmpty { return }
        }
        let live = convertsLive ? markedText : nil
        converting = Conversion(composition, converter: converter, guessesKatakana: true)
        if converting?.text == live { converting?.step(by: 1, converter: converter) }
    }

    private func pressWhileConverting(_ key: Key.Control) -> String {
        switch key {
        case .enter, .blur: return commit()
        case .escape, .backspace, .delete:
            converting = nil
            mode.revert()
        case .space, .down, .tab: converting?.step(by: 1, converter: converter)
        case .up: converting?.step(by: -1, converter: converter)
        case .left: converting?.moveFocus(by: -1)
        case .right: converting?.moveFocus(by: 1)
        case .home: converting?.focusEdge(last: false)
        case .end: converting?.focusEdge(last: true)
        case .shrinkSegment: converting?.resize(by: -1, converter: converter)
        case .growSegment: converting?.resize(by: 1, converter: converter)
        case .f6, .f7, .f8, .f9, .f10: converting?.transliterate(with: key)
        case .commitSegment:
            guard let (text, rest) = converting?.removeFirstSegment() else { return commit() }
            composition = rest
            return text
        case .modifier: break
        }
        return ""
    }
}
