import IMEAudit
import IMESupport

extension AuditReport {
    /// The same in every language. The members about one field describe the likeliest on the first page that loaded.
    package var json: JSON {
        let page = pages.first { !$0.fields.isEmpty } ?? pages[0]
        let fit = page.fields.first?.diagnosis.fit.map { fit -> JSON in
            ["policy": .string(fit.policy.description), "matched": JSON(fit.matched), "traces": JSON(fit.typed)]
        }
        let fields = pages.flatMap { page in
            page.fields.map { (["url": .string(page.url)] as JSON).adding($0.json).adding($0.ownFaults) }
        }
        let errors = pages.compactMap { page in
            page.failure.map { ["url": .string(page.url), "message": .string($0)] as JSON }
        }
        let head: JSON = ["version": 1, "url": .string(String(page.url.prefix { $0 != "?" && $0 != "#" }))]
        return head.adding(page.fields.first?.json ?? [:]).adding([
            "nearest": fit ?? .null, "faults": .array(pages.findings.map(json)), "fields": .array(fields),
            "errors": .array(errors), "mended": .array(mended.map(\.json)),
        ]).adding(page.fields.first?.gains?.json ?? [:])
    }

    private func json(of finding: Finding) -> JSON {
        let fault = finding.fault
        let source = fault.evidence.source.map { source -> JSON in
            [
                "file": .string(source.file), "line": JSON(source.line), "column": JSON(source.column),
                "code": JSON(source.code), "library": JSON(source.library),
            ]
        }
        return [
            "kind": .string(fault.kind.rawValue), "title": .string(fault.kind.check.title.english),
            "url": .string(finding.page.url),
            "input": .string(finding.field.selector), "orders": names(fault.orders),
            "reported_orders": names(fault.orders.filter { !$0.isMeasured }),
            "input_languages": names(fault.languages), "keys": .string(fault.probe.keys),
            "expected": .string(fault.expected.english), "seen": .string(fault.seen.english), "source": source ?? .null,
            "guard_clears": .bool(finding.isClearedByGuard), "known": .bool(isKnown(finding)),
            "fix": .string(fault.kind.check.fix.forPage.english), "framework": .string("\(finding.field.framework)"),
            "fixes": .object(Fix.Framework.allCases.map { ("\($0)", .string(fault.kind.check.fix[$0].text)) }),
            "upstream_report": JSON(upstreamReport(for: fault)),
        ]
    }
}

extension FieldAudit {
    fileprivate var json: JSON {
        let untried = diagnosis.kinds.compactMap { kind in
            diagnosis.untried[kind].map { ["kind": .string(kind.rawValue), "reason": .string($0.rawValue)] as JSON }
        }
        return [
            "input": .string(selector), "rows": JSON(rows), "wall_clock": JSON(wallClockReason),
            "behaves_like": JSON(behavesLike?.description), "passed": names(diagnosis.passed),
            "untried": .array(untried),
        ]
    }

    fileprivate var ownFaults: JSON { ["failed": names(diagnosis.faults.map(\.kind)), "error": JSON(failure)] }
}

private func names(_ values: [some RawRepresentable<String>]) -> JSON { .array(values.map { .string($0.rawValue) }) }
