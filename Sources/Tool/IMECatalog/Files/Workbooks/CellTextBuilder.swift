import IMEMatching
import IMEPolicy

/// Gathers a workbook's string from the events inside `<si>` or `<is>`. Excel remembers the kana that each run of kanji
/// was typed as, and keeps it there as furigana.
struct CellTextBuilder {
    private var base = ""
    private var runs: [(start: Int, end: Int, kana: String)] = []
    private var isInFurigana = false

    mutating func add(_ event: XMLReader.Event) throws(InputError) {
        switch event {
        case .start(let name, let attributes):
            guard name == "rPh" else { return }
            runs.append((Int(attributes["sb"] ?? "") ?? 0, Int(attributes["eb"] ?? "") ?? 0, ""))
            isInFurigana = true
        case .end(let name, let text):
            if name == "rPh" { isInFurigana = false }
            guard name == "t" else { return }
            if isInFurigana { runs[runs.count - 1].kana += text } else { base += text.unescapingForExcel }
            try Limit.cellLength.check(base.utf8.count)
        }
    }

    mutating func take() -> DelimitedTable.SavedCell {
        defer { self = CellTextBuilder() }
        return DelimitedTable.SavedCell(text: base, furigana: runs.isEmpty ? nil : reading?.trimmed.nfc)
    }

    /// The text with its furigana in place of what they stand over.
    private var reading: String? {
        let units = Array(base.utf16)
        var reading = ""
        var position = 0
        for run in runs.sorted(by: { $0.start < $1.start }) {
            guard position <= run.start, run.start <= run.end, run.end <= units.count else { return nil }
            reading += String(decoding: units[position..<run.start], as: UTF16.self) + run.kana
            position = run.end
        }
        return reading + String(decoding: units[position...], as: UTF16.self)
    }
}

extension String {
    /// Excel writes a control character as `_x000D_`, and a real `_x` as `_x005F_x`.
    var unescapingForExcel: String {
        guard utf8.contains(UInt8(ascii: "_")) else { return self }
        var units = [UInt16]()
        var rest = Array(utf16)[...]
        while let unit = rest.first {
            let isEscape = rest.starts(with: "_x".utf16) && rest.dropFirst(6).first == 0x5F
            let code = isEscape ? UInt16(String(decoding: rest.dropFirst(2).prefix(4), as: UTF16.self), radix: 16) : nil
            if code != 0 { units.append(code ?? unit) }
            rest = rest.dropFirst(code == nil ? 1 : 7)
        }
        return String(decoding: units, as: UTF16.self)
    }
}
