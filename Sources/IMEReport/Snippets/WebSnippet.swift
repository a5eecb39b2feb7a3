import IMECore
import IMEPolicy

/// A timer policy as a JavaScript function, with only the lines that its options need.
package struct WebSnippet {
    private let rules: TimerRules

    package init?(_ policy: Policy) {
        guard let rules = policy.timerRules, rules.trigger == .edit else { return nil }
        self.rules = rules
    }

    package var code: String {
        let body = [state] + ask + trigger + listeners
        let lines = body.compactMap { $0 }.map { "  " + $0 }
        let comment = "// search(text) returns a promise of rows, and show(rows) draws them."
        return ([comment, "function attachSearch(input, search, show) {"] + lines + ["}"]).joined(separator: "\n")
    }

    private var delay: String { rules.delay.plain }
    private var skipsRepeats: Bool { rules.skipsRepeats || rules.skipsPendingLetters || rules.kind == .commitOnly }
    private var tracksComposition: Bool {
        rules.kind == .commitOnly || rules.waitsForCompositionEnd || rules.skipsPendingLetters
    }
    private var hasOneTimer: Bool { rules.kind == .debounce || rules.kind == .throttle }

    private var state: String {
        let variables = [
            "asked = 0", only(if: rules.responses == .newest, "shown = 0"), only(if: skipsRepeats, "last = \"\""),
            only(if: tracksComposition, "composing = false"), only(if: hasOneTimer, "timer = null"),
            only(if: hasOneTimer && rules.maxWait != nil, "first"),
            only(if: hasOneTimer && rules.asksOnLeadingEdge, "due"),
            only(if: rules.kind == .delayedRead && rules.flushesOnCommit, "timers = []"),
            only(if: rules.keepsAnswers, "cache = new Map()"),
        ]
        return "let " + variables.compactMap { $0 }.joined(separator: ", ") + ";"
    }

    private var ask: [String?] {
        let pending = "/(?<![a-zａ-ｚ])(?:(?![aiueoａｉｕｅｏ])[a-zａ-ｚ]){1,3}$/"
        return [
            "async function ask() {",
            only(if: rules.waitsForCompositionEnd || rules.kind == .commitOnly, "  if (composing) return;"),
            "  let text = input.value;",
            only(if: rules.skipsPendingLetters, "  if (composing) text = text.replace(\(pending), \"\");"),
            only(if: rules.minimumLength > 0, "  if ([...text].length < \(rules.minimumLength)) text = \"\";"),
            only(if: skipsRepeats, "  if (text === last) return;"),
            only(if: skipsRepeats, "  last = text;"),
            "  const ticket = ++asked;",
            "  const rows = text === \"\" ? [] : \(rules.keepsAnswers ? "cache.get(text) ?? " : "")await search(text);",
            only(if: rules.keepsAnswers, "  cache.set(text, rows);"),
            only(if: rules.responses == .newest, "  if (ticket < shown) return;"),
            only(if: rules.responses == .newest, "  shown = ticket;"),
            only(if: rules.responses == .cancel, "  if (ticket < asked) return;"),
            "  show(rows);",
            "}",
        ]
    }

    private var trigger: [String?] {
        let edges = "leading: \(rules.asksOnLeadingEdge), trailing: \(rules.asksOnTrailingEdge)"
        switch rules.kind {
        case .debounce, .throttle: return timer
        case .delayedRead:
            return [
                "const edited = () => "
                    + (rules.flushesOnCommit ? "timers.push(setTimeout(ask, \(delay)));" : "setTimeout(ask, \(delay));")
            ]
        case .lodashThrottle: return ["const edited = _.throttle(ask, \(delay), { \(edges) });"]
        case .lodashDebounce:
            return [
                "const edited = _.debounce(ask, \(delay), { \(edges)\(rules.maxWait.map { ", maxWait: \($0.plain)" } ?? "") });"
            ]
        default: return ["const edited = ask;"]
        }
    }

    private var timer: [String?] {
        let wait = rules.maxWait.map { "Math.min(\(delay), first + \($0.plain) - Date.now())" } ?? delay
        return [
            "function edited() {",
            only(if: rules.maxWait != nil, "  if (timer === null) first = Date.now();"),
            only(if: rules.asksOnLeadingEdge, "  due = timer !== null;"),
            only(if: rules.asksOnLeadingEdge, "  if (!due) ask();"),
            rules.kind == .debounce ? "  clearTimeout(timer);" : "  if (timer !== null) return;",
            "  timer = setTimeout(() => { timer = null; \(rules.asksOnLeadingEdge ? "if (due) " : "")ask(); }, \(wait));",
            "}",
        ]
    }

    private var listeners: [String?] {
        let stop =
            hasOneTimer
            ? "clearTimeout(timer); timer = null;"
            : rules.kind == .delayedRead ? "timers.splice(0).forEach(clearTimeout);" : "edited.cancel();"
        // In Chromium the commit's input event comes while still composing, and none follows compositionend.
        let hasTimer = ![.commitOnly, .live, .earlyRead].contains(rules.kind)
        let atEnd = [
            only(if: tracksComposition, "composing = false;"),
            rules.flushesOnCommit ? stop + " ask();" : only(if: tracksComposition && !hasTimer, "edited();"),
        ].compactMap { $0 }
        return [
            "input.addEventListener(\"\(rules.kind == .earlyRead ? "beforeinput" : "input")\", edited);",
            only(if: tracksComposition, "input.addEventListener(\"compositionstart\", () => { composing = true; });"),
            only(
                if: !atEnd.isEmpty,
                "input.addEventListener(\"compositionend\", () => { \(atEnd.joined(separator: " ")) });"),
        ]
    }

    private func only(if condition: Bool, _ line: String) -> String? { condition ? line : nil }
}
