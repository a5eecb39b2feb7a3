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
            facts.append(
                (say(.source), source.library.map { say(.inLibrary, ["place": place, "library": $0]) } ?? place, false))
            facts += source.code.map { [("", $0, true)] } ?? []
        }
        if finding.isClearedByGuard { facts += [(say(.fix), say(.guardClears), false), ("", Self.guardTag, true)] }
        facts.append((say(finding.isClearedByGuard ? .orFix : .fix), fix.forPage.text(in: language), false))
        facts.append((finding.field.framework.rawValue, fix[finding.field.framework].text, true))
        if let text = trackerText(for: fault), let library = fault.evidence.source?.library {
            facts += [(say(.upstream), say(.tellLibrary, ["library": library]), false), ("", text, true)]
        }
        return facts
    }

    /// A report for the library that a fault lies in. It is English, as trackers are, and leaves out the page's address.
    func trackerText(for fault: Fault) -> String? {
        guard let source = fault.evidence.source, source.library != nil else { return nil }
        let events =
            fault.orders.last.map { ["Events (\($0.phrase.english)): \($0.describeEvents(of: fault.probe))"] } ?? []
        let file = source.file.split(separator: "/").last ?? ""
        return
            ([
                "IME: \(fault.kind.check.title.english)",
                "Keys: \(Self.shortened(fault.probe.keys)), \(how(fault).english)",
            ] + events + [
                "Expected: \(fault.expected.english)", "Seen: \(fault.seen.english)", "At: \(file):\(source.line)",
                "Fix: \(fault.kind.check.fix.forPage.english)",
            ]).joined(separator: "\n")
    }

    private func how(_ fault: Fault) -> Phrase {
        guard fault.languages != [.japanese] else { return fault.how }
        return [fault.how, AuditWording.typedIn(["languages": fault.languages.map(\.rawValue).listed])].listed
    }

    private func places(of fault: Fault) -> Phrase {
        guard !fault.orders.isEmpty else { return AuditWording.everyBrowser() }
        let places = fault.orders.map(\.phrase).listed
        if fault.orders == [.linux] { return places }
        return (fault.orders.allSatisfy(\.isMeasured) ? AuditWording.played : .reported)(["places": places])
    }

    private static func shortened(_ keys: String) -> String {
        keys.count <= 70 ? keys : keys.prefix(40) + "…" + keys.suffix(25)
    }
}

extension KeyOrder {
    /// Those of a probe's last key.
    fileprivate func describeEvents(of probe: Probe) -> String {
        let key = probe.steps.last?.key ?? ""
        let ends = probe.steps.last?.field.isComposing == false
        func name(_ name: Name) -> String { name == .process ? "Process" : key }
        let keydown =
            "keydown (key \(name(events.keydown)), code \(key), keyCode 229, isComposing \(!(events.isKeydownLate && ends)))"
        let edit = ends ? "compositionend" : "compositionupdate"
        let passedOn = probe.steps.last?.input == .passedOnKey ? ["an ordinary keydown (key \(key))"] : []
        let keyups = (key == "Enter" && passedOn.isEmpty ? events.keyupsOfEnter : events.keyups).map {
            "keyup (key \(name($0)))"
        }
        return ((events.isKeydownLate ? [edit, keydown] : [keydown, edit]) + passedOn + keyups).joined(separator: ", ")
    }
}
