import IMEAudit
import IMESupport

extension AuditReport {
    /// One labelled part of a finding. Code keeps its lines.
    typealias Fact = (label: String, text: String, isCode: Bool)

    static let guardTag = #"<script src="/guard.js"></script>"#

    func heading(of finding: Finding) -> String {
        "\(finding.fault.kind.rawValue): \(finding.fault.kind.check.title.text(in: language))"
            + (isKnown(finding) ? say(.isKnown) : "")
    }

    /// The fix that was proved on the page comes before the one for its framework.
    func facts(of finding: Finding) -> [Fact] {
        let fault = finding.fault
        let fix = fault.kind.check.fix
        var facts: [Fact] = [
            (say(.keys), "\(Self.shortened(fault.probe.keys))  (\(how(fault).text(in: language)))", false),
            (say(.expected), fault.expected.text(in: language), false),
            (say(.seen), fault.seen.text(in: language), false),
            (say(.shows), places(of: fault).text(in: language), false),
        ]
        if let source = fault.evidence.source {
            let place = "\(source.file):\(source.line):\(source.column)"
            let inLibrary = source.library.map { say(.inLibrary, ["place": place, "library": $0]) }
            facts.append((say(.source), inLibrary ?? place, false))
            if let code = source.code { facts.append(("", code, true)) }
        }
        if finding.isClearedByGuard { facts += [(say(.fix), say(.guardClears), false), ("", Self.guardTag, true)] }
        facts.append((say(finding.isClearedByGuard ? .orFix : .fix), fix.forPage.text(in: language), false))
        facts.append((finding.field.framework.rawValue, fix[finding.field.framework].text, true))
        if let text = upstreamReport(for: fault), let library = fault.evidence.source?.library {
            facts += [(say(.upstream), say(.tellLibrary, ["library": library]), false), ("", text, true)]
        }
        return facts
    }

    /// How the keys were typed, and in which input languages if not Japanese alone.
    func how(_ fault: Fault) -> Phrase {
        guard fault.languages != [.japanese] else { return fault.how }
        return [fault.how, AuditWording.typedIn(["languages": fault.languages.map(\.rawValue).listed])].listed
    }

    private func places(of fault: Fault) -> Phrase {
        guard !fault.orders.isEmpty else { return AuditWording.everyBrowser() }
        let places = fault.orders.map(\.phrase).listed
        if fault.orders == [.linux] { return places }
        return (fault.orders.allSatisfy(\.isMeasured) ? AuditWording.played : .reported)(["places": places])
    }

    static func shortened(_ keys: String) -> String {
        keys.count <= 70 ? keys : keys.prefix(40) + "…" + keys.suffix(25)
    }
}
