extension Double {
    /// Rounded to thousandths, which for times is microseconds, so that float noise never reaches a report.
    package var tidied: Double { abs(self) < 1e12 ? (self * 1000).rounded() / 1000 : self }

    /// `80` or `0.5`: the shortest form, without a trailing `.0`.
    package var plain: String {
        let value = tidied
        return value == value.rounded() && abs(value) < 1e15 ? String(Int64(value)) : String(value)
    }

    /// `12,345.6`, for people to read.
    package func grouped(decimals: Int = 0) -> String {
        let scale = (0..<decimals).reduce(1) { scale, _ in scale * 10 }
        guard let scaled = Int(exactly: (abs(self) * Double(scale)).rounded()) else { return String(self) }
        var text = ""
        for (index, digit) in String(scaled / scale).reversed().enumerated() {
            text = String(digit) + (index > 0 && index % 3 == 0 ? "," : "") + text
        }
        if decimals > 0 { text += "." + String(scale + scaled % scale).dropFirst() }
        return self < 0 && scaled > 0 ? "-" + text : text
    }

    /// A finite decimal number. `Double.init` also takes `nan`, `inf` and hexadecimal.
    package init?(decimal text: some StringProtocol) {
        guard text.utf8.allSatisfy({ "0123456789.+-eE".utf8.contains($0) }), let value = Double(text), value.isFinite
        else { return nil }
        self = value
    }

    /// A delay or latency such as `80` or `80ms`. `subject` says what it is in the error.
    package init(milliseconds text: some StringProtocol, for subject: String) throws(InputError) {
        let number = text.suffix(2).lowercased() == "ms" ? String(text.dropLast(2)) : String(text)
        guard let value = Double(decimal: number), (0...Limit.longestWait).contains(value) else {
            throw InputError(
                "\(subject) needs milliseconds from 0 to \(Limit.longestWait.grouped()), not \(quoted(text))")
        }
        self = abs(value)
    }
}

extension Int {
    /// `1 trace`, `1,200 traces`.
    package func counting(_ noun: String, plural: String? = nil) -> String {
        Double(self).grouped() + " " + (self == 1 ? noun : plural ?? noun + "s")
    }
}

extension Duration {
    package var inMilliseconds: Double { Double(components.seconds) * 1000 + Double(components.attoseconds) / 1e15 }
}
