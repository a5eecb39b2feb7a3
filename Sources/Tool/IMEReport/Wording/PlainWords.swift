import IMECatalog
import IMEMeasurement
import IMEPolicy
import IMESupport

extension Run {
    /// What its policy does, for someone who has not read the manual.
    var policyInPlainWords: Phrase {
        guard let plan = replayedPolicy?.plan else { return PlainLine.observed() }
        guard let timer = plan as? TimerRules else {
            guard plan is any NamedPlan else { return PlainLine.custom() }
            let line: PlainLine = (plan as? IMEAware)?.isLive == true ? .imeLive : .imeAware
            return ([line()] + (plan.narrows ? [PlainLine.narrows()] : [])).paragraph
        }
        let line: PlainLine =
            switch timer.kind {
            case .commitOnly: .commitOnly
            case .live: .live
            case .earlyRead: .earlyRead
            case .delayedRead: .delayedRead
            case .debounce, .lodashDebounce: .debounce
            case .throttle, .lodashThrottle: .throttle
            }
        let options: [(Bool, PlainLine)] = [
            (timer.asksOnLeadingEdge, .leading), (timer.trigger == .change, .onChange),
            (timer.trigger == .commit, .onCommit), (timer.skipsPendingLetters, .skipPending),
        ]
        return ([line(["delay": timer.delay.inMilliseconds])] + options.filter(\.0).map { $0.1() }).paragraph
    }

    var matcherInPlainWords: Phrase {
        switch Matcher(rawValue: matcher) {
        case .contains: PlainLine.contains()
        case .prefix: PlainLine.prefix()
        case .caseless: PlainLine.caseless()
        case .kana: PlainLine.kana()
        case .ime, .imeToggle: PlainLine.ime()
        case nil: PlainLine.ownSearch()
        }
    }
}
