import IMEMatching
import IMEMeasurement
import IMEPolicy
import IMESystem

/// Real Mozc, through the line protocol of `mozc_emacs_helper`.
final class Mozc: InputMethod {
    private let helper: ChildProcess
    private let patience: Double
    private var session = ""
    private var output = SExpression.list([])

    convenience init(table: RomajiTable, user: String?) throws {
        try self.init(helper: MozcLauncher.start(table: table, user: user))
    }

    /// `patience` is how many seconds a reply may take.
    init(helper: ChildProcess, patience: Double = 20) throws {
        self.helper = helper
        self.patience = patience
        _ = try exchange("")
        guard let session = try exchange("(0 CreateSession)\n")["emacs-session-id"].first?.atom else {
            throw failure("did not open a session")
        }
        self.session = session
    }

    private var preedit: SExpression { output["preedit"].first ?? .list([]) }
    private var segments: [SExpression] { preedit["segment"] }
    private var focus: Int? { segments.firstIndex { $0.text("annotation") == "highlight" } }
    private var marked: String { segments.map { $0.text("value") }.joined() }
    private var candidates: [String] {
        (output["all-candidate-words"].first?["candidates"] ?? []).map { $0.text("value") }
    }

    var predictions: [String] { candidates }

    var conversion: ConversionView? {
        focus.map { ConversionView(segments: segments.map { $0.text("value") }, focus: $0, candidates: candidates) }
    }

    var kanaBeforeCaret: Unicode.Scalar? {
        focus == nil ? marked.unicodeScalars.prefix(max(0, Int(preedit.text("cursor")) ?? 0)).last : nil
    }

    func press(_ key: Key) throws -> IMEResponse {
        guard let output = try exchange("(0 SendKey \(session) \(Self.spelling(of: key)))\n")["output"].first else {
            throw failure("gave no output for a key")
        }
        self.output = output
        return IMEResponse(
            committed: output["result"].first?.text("value").nfc ?? "", marked: marked.nfc, isConverted: focus != nil,
            isConsumed: output.text("consumed") == "t")
    }

    func reset() throws {
        for _ in 0..<4 where !segments.isEmpty { _ = try press(.control(.escape)) }
    }

    private static func spelling(of key: Key) -> String {
        switch key {
        case .character(let scalar): scalar.isASCII ? String(scalar.value) : "97 \"\(scalar)\""
        case .control(.left): "left"
        case .control(.right): "right"
        case .control(.up): "up"
        case .control(.down): "down"
        case .control(.shrinkSegment): "shift left"
        case .control(.growSegment): "shift right"
        case .control(.commitSegment): "control down"
        default: key.name.lowercased()
        }
    }

    private func exchange(_ message: String) throws -> SExpression {
        let reply: SExpression
        do {
            reply = SExpression(try helper.exchange(Array(message.utf8), until: 0x0A, seconds: patience))
        } catch {
            throw failure(error == .timedOut ? "gave no answer in \(patience.plain) s" : "stopped")
        }
        if !reply["error"].isEmpty { throw failure("failed with \(quoted(reply.text("message")))") }
        return reply
    }

    private func failure(_ what: String) -> ServiceError {
        helper.stop()
        return ServiceError(
            "Mozc \(what); check that mozc-server and emacs-mozc-bin are installed and that an ordinary account can run "
                + "mozc_emacs_helper, or use the built-in IME", settings: ["ime"])
    }
}
