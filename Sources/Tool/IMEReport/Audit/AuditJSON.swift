import IMEAudit
import IMEMeasurement
import IMESupport

extension AuditReport {
    /// The same in every language.
    package var json: JSON {
        let untried = diagnosis.kinds.compactMap { kind in
            diagnosis.untried[kind].map { ["kind": .string(kind.rawValue), "reason": .string($0.rawValue)] as JSON }
        }
        let fit = diagnosis.fit.map { fit -> JSON in
            ["policy": .string(fit.policy.description), "matched": JSON(fit.matched), "traces": JSON(fit.typed)]
        }
        let findings: JSON = [
            "version": 1, "url": .string(subject.url), "input": .string(subject.field.selector),
            "rows": JSON(subject.rows?.selector), "wall_clock": JSON(subject.wallClockReason),
            "behaves_like": JSON(behavesLike?.description),
            "nearest": fit ?? .null,
            "faults": .array(diagnosis.faults.map(\.json)),
            "passed": .array(diagnosis.passed.map { .string($0.rawValue) }),
            "untried": .array(untried),
        ]
        return findings.adding(gains?.json ?? [:])
    }
}

extension Fault {
    fileprivate var json: JSON {
        let place = evidence.source.map { source -> JSON in
            [
                "file": .string(source.file), "line": JSON(source.line), "column": JSON(source.column),
                "code": JSON(source.code),
            ]
        }
        return [
            "kind": .string(kind.rawValue), "orders": .array(orders.map { .string($0.rawValue) }),
            "reported_orders": .array(orders.filter { !$0.isMeasured }.map { .string($0.rawValue) }),
            "keys": .string(probe.keys), "expected": .string(expected.english), "seen": .string(seen.english),
            "source": place ?? .null,
            "fixes": .object(Fix.Framework.allCases.map { ("\($0)", .string(kind.check.fix[$0].text)) }),
        ]
    }
}
