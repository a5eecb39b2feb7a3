import IMESupport

/// Something that a search box gets wrong with an IME, and the proof of it.
///
/// Its phrases quote the box's own text as it came, so whoever prints them must make them printable or escape them.
package struct Fault: Sendable {
    package let kind: FaultKind
    /// The shortest keys found that show it.
    package let probe: Probe
    /// A probe that ends as `probe` should have.
    package let control: Probe?
    /// How to type the keys.
    package let how: Phrase
    package let expected: Phrase
    package let seen: Phrase
    /// Where a fault of a key shows. Empty for the other kinds.
    package var orders: [KeyOrder] = []
    /// It shows in these as well as in the probe's language.
    var otherLanguages: [InputLanguage] = []
    package var evidence = Evidence()

    package var languages: [InputLanguage] { [probe.language] + otherLanguages }

    /// What only a page can show.
    package struct Evidence: Sendable {
        package var source: SourceLine?
        /// PNGs in Base64.
        package var picture: String?
        package var expectedPicture: String?

        package init() {}
    }
}

/// A place in the box's own code.
package struct SourceLine: Hashable, Sendable {
    package var file: String
    package var line: Int
    package var column: Int
    package var code: String?
    /// The library that the line is in, if it is not the app's own.
    package var library: String?

    package init(file: String, line: Int, column: Int, code: String? = nil) {
        self.file = file
        self.line = line
        self.column = column
        self.code = code
    }
}
