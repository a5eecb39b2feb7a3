import IMEAudit
import IMESupport

extension AuditReport {
    /// A report for the library that a fault lies in. It is English, as trackers are, and leaves out the page's address.
    func upstreamReport(for fault: Fault) -> String? {
        guard let source = fault.evidence.source, source.library != nil else { return nil }
        let file = source.file.split(separator: "/").last ?? ""
        let lines: [String?] = [
            "IME: \(fault.kind.check.title.english)",
            "Keys: \(Self.shortened(fault.probe.keys)), \(how(fault).english)",
            fault.orders.last.map { "Events (\($0.phrase.english)): \($0.describeEvents(of: fault.probe))" },
            "Expected: \(fault.expected.english)",
            "Seen: \(fault.seen.english)",
            "At: \(file):\(source.line)",
            "Fix: \(fault.kind.check.fix.forPage.english)",
        ]
        return lines.compactMap { $0 }.joined(separator: "\n")
    }
}

extension KeyOrder {
    /// The DOM events that a probe's last key sends in this order.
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
