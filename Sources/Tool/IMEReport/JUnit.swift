import IMESupport

/// One test, as CI services read them.
struct JUnitCase {
    enum Outcome {
        case passed
        case skipped(String)
        case failed(String, details: [String])
        /// The test could not be run.
        case error(String)
    }

    let className: String
    let name: String
    let outcome: Outcome

    fileprivate var element: String {
        let start = "    <testcase classname=\"\(className.escapedForMarkup)\" name=\"\(name.escapedForMarkup)\""
        func holding(_ child: String) -> String { start + ">\n      \(child)\n    </testcase>\n" }
        switch outcome {
        case .passed: return start + "/>\n"
        case .skipped(let reason): return holding("<skipped message=\"\(reason.escapedForMarkup)\"/>")
        case .error(let message): return holding("<error message=\"\(message.escapedForMarkup)\"/>")
        case .failed(let message, let details):
            let body = details.map(\.escapedForMarkup).joined(separator: "\n")
            return holding("<failure message=\"\(message.escapedForMarkup)\">\(body)</failure>")
        }
    }
}

extension [JUnitCase] {
    func document(suite: String) -> String {
        let failures = count { if case .failed = $0.outcome { true } else { false } }
        let errors = count { if case .error = $0.outcome { true } else { false } }
        let counts = "tests=\"\(count)\" failures=\"\(failures)\" errors=\"\(errors)\""
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites \(counts)>\n"
            + "  <testsuite name=\"\(suite.escapedForMarkup)\" \(counts)>\n" + map(\.element).joined()
            + "  </testsuite>\n</testsuites>\n"
    }
}
