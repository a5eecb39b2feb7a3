import IMEBrowser
import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

/// The small languages in which an option's value is written.
enum OptionParser: String, CaseIterable, Sendable {
    case platform, latency, tolerance, budget, allowance, token, shortcut, header, secret

    var samples: [String] {
        switch self {
        case .platform: ["uikit,tap-reaches-should-change=no,pending-width=full", "android"]
        case .latency: ["80,per-row=0.5", "median=80,p95=300"]
        case .tolerance: ["10%", "target_ms=20", "target_ms.p95=10%"]
        case .budget: ["target_ms.p95<=1500", "ends_stale<1"]
        case .allowance: ["3", "0.1%"]
        case .token: ["路線=山手線"]
        case .shortcut: ["Control+k", "ControlOrMeta+Shift+KeyP", "Alt+Slash", "Shift++", "F2"]
        case .header: ["Authorization: Bearer ${KEY}", "Content-Type: application/json"]
        case .secret: ["https://example.com/駅?key=${KEY}&a=${%20b"]
        }
    }

    func read(_ bytes: [UInt8]) throws {
        let text = String(decoding: bytes, as: UTF8.self)
        switch self {
        case .platform: _ = try Platform(text)
        case .latency: _ = try Latency(text).wait(for: "り", in: "a", seed: 1, table: [:])
        case .tolerance: _ = try Gate(tolerances: [text], budgets: ["ends_stale<1"])
        case .budget: _ = try Gate(budgets: [text]).failures(in: Parser.replay(policies: [Policy("live")]))
        case .allowance: _ = try Allowance(text)
        case .token: _ = try SearchToken(assignment: text)
        case .shortcut: _ = try PageKey(shortcut: text)
        case .header:
            let template = try RequestTemplate(
                url: "http://127.0.0.1/?q={query}", body: nil, headers: [text], environment: ["KEY": "a b"])
            _ = try template.request(for: SearchRequest(text: "り"), limit: 10)
        case .secret:
            let filled = try Secrets.filling(text, from: ["KEY": "a b"])
            var secrets = Secrets()
            secrets.add(String(text.suffix(bytes.count % 12)))
            _ = secrets.hide(in: filled)
        }
    }
}
