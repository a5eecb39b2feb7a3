import IMECatalog
import IMEPolicy
import IMESupport

extension Option {
    static let corpus = Option(
        "corpus", .inputFile, "Traces to replay; repeats (default: built in, or synthesised from --catalog)")
    static let policy = Option(
        "policy", .choice("POLICY", Policy.names),
        Policy.families.map { $0.usage }.joined(separator: "; ")
            + ". Options follow commas, and a number may be FROM..TO/STEP; repeats")
    static let matcher = Option(
        "matcher", .choice("NAME", Matcher.names), "ime (default), ime-toggle, contains, prefix, caseless or kana")
    static let today = Option(
        "today", .choice("POLICY", Policy.names),
        "What you ship now, on the backend or the first --matcher; the verdict gives the gains from it")
    static let latency = Option(
        "latency", .text("MS"), "80 (default) or median=80,p95=300; add per-row=0.2 to charge for each row fetched")
    static let latencyTable = Option(
        "latency-table", .inputFile, "Latencies of particular texts: a text, a tab and ms on each line")
    static let visible = Option("visible", .text("N"), "Rows that fit on the screen (default 10)")
    static let notice = Option(
        "notice", .text("MS"), "How long a typist who watches takes to notice the row (default 300, an assumption)")
    static let noticePerRow = Option(
        "notice-per-row", .text("MS"), "And how long for each row above it (default 50, an assumption)")
    static let retype = Option(
        "retype", .none, "Type recorded traces' keys afresh, so that the typing options apply to them")
}

extension OptionGroup {
    static let replay = OptionGroup(
        "Replay",
        [.corpus, .policy, .today, .matcher, .latency, .latencyTable, .visible, .notice, .noticePerRow, .seed, .retype])
    /// What most runs of bench, sweep and check need.
    static let common: [Option] = [.catalog, .corpus, .today, .policy, .matcher, .latency, .backend, .html, .json]
    /// What bench, sweep and check share.
    static let inputs: [OptionGroup] = [.replay, .catalog, .typing, .tokens, .backend]
}
