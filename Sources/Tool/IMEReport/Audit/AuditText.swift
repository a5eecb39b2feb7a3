import IMEAudit
import IMEMeasurement
import IMESupport

extension AuditReport {
    package func text(style: Style) -> String {
        let head = [style.bold(title.printable)] + setting.map { style.dim($0.printable) }
        let faults = diagnosis.faults.map { [style.bold(heading(of: $0))] + lines(of: $0).map { "  " + $0 } }
        var closing = [otherChecks, behaviour].map { $0.map { $0.printable.wrapped(indent: 2) } }
        if let nextCommand { closing[1].append("  " + nextCommand.printable) }
        return ([head, [style.bold(verdict)]] + faults + closing).filter { !$0.isEmpty }
            .map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
    }

    /// The facts and the fixes, beside their labels.
    func lines(of fault: Fault) -> [String] {
        let fixes = Fix.Framework.allCases.flatMap { framework in
            fault.kind.check.fix[framework].text.split(separator: "\n").enumerated().map {
                (label: $0 == 0 ? framework.rawValue : "", text: String($1))
            }
        }
        return (facts(of: fault) + fixes).map { $0.label.padded(to: 12) + $0.text.printable }
    }
}
