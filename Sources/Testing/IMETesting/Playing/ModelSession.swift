import IMEMatching
import IMEMeasurement
import IMEPolicy

/// One model, from its making to the end of one script. A player decides when things happen, and this does and logs
/// them. It is also the other end of the model's `SimulatedApp`.
@MainActor
final class ModelSession {
    typealias Maker = @MainActor (SimulatedApp) throws -> SearchBox

    enum Phase {
        /// The model may act: always under real time, and during a step under virtual time.
        case open
        case betweenSteps
        /// Whatever the model does now is of no interest.
        case closed
    }

    let timeSource: AppClock.TimeSource
    let agenda = Agenda()
    var phase = Phase.open
    let script: Script
    private(set) var log = BoxLog()
    /// Whether the box has `keyDown`.
    private(set) var takesKeys = false
    private(set) var box: SearchBox?
    /// The first thing that went wrong.
    private(set) var problem: HarnessError.Cause?
    /// Searches on the model's own backend that have not come back.
    private(set) var openRequests: [Int: String] = [:]

    private let harness: Harness
    private let answers: Answers
    private var virtualNow: Double
    private var field = BoundField()
    private var rows: [String] = []
    /// The text that the model has said its next rows answer.
    private var declaredText: String?

    init(_ script: Script, harness: Harness, answers: Answers, timeSource: AppClock.TimeSource) {
        self.script = script
        virtualNow = script.start
        self.harness = harness
        self.answers = answers
        self.timeSource = timeSource
    }

    /// Cut short for a model that went on and on.
    var timelineSoFar: String {
        guard log.entryCount > 0 else { return "" }
        return log.prefix(200).timeline(of: script.typing, visibleRows: harness.visibleRows)
            + (log.entryCount > 200 ? "…\n" : "")
    }

    /// Whether the search was left undone: rows came and none was shown, or the last text led to nothing.
    var looksUnfinished: Bool {
        if log.screens.isEmpty && log.messages.contains(where: { $0.rows?.isEmpty == false }) { return true }
        let lastText = script.moments.last?.field.text ?? ""
        if lastText.isEmpty || log.messages.contains(where: { $0.request.text == lastText }) { return false }
        return script.target.map { !log.finalRows.contains($0) } ?? log.screens.isEmpty
    }

    /// On the trace's clock.
    var now: Double {
        switch timeSource {
        case .virtual: virtualNow
        case .wall: script.start + timeSource.offset.inMilliseconds
        }
    }

    func fail(_ cause: HarnessError.Cause) { problem = problem ?? cause }

    func throwIfFailed() throws { if let problem { throw HarnessError(problem, in: self) } }

    /// Lets go of the model. The model holds this session in turn, so neither would be freed otherwise.
    func close() {
        phase = .closed
        box = nil
    }

    // MARK: What a player does

    /// `offset` is what a sleeper asked for, which it must find on the clock when it wakes.
    func advance(to time: Double, offset: Duration? = nil) {
        guard case .virtual(let elapsed) = timeSource else { return }
        virtualNow = time
        let offset = offset ?? .microseconds(Int64(((time - script.start) * 1000).rounded()))
        elapsed.with { $0 = max($0, offset) }
    }

    func makeModel(_ make: Maker) {
        do {
            box = try make(SimulatedApp(self))
            takesKeys = box?.keyDown != nil
            if box?.hearsNothing == true { fail(.notWired) }
        } catch {
            fail(.threw("making the model", error))
        }
    }

    func type(_ moment: Moment) async {
        guard let box else { return }
        let old = field.state
        let new = field.following(moment.field)
        let isEdit = new.isEdit(after: old)
        log.typed(moment)
        await calling("a callback of the SearchBox") {
            let key = script.key(behind: moment)
            if let key { try box.keyDown?(key) }
            if isEdit && moment.reachesShouldChange { try box.shouldChange?() }
            let changedText = harness.platform.textForDidChange(from: old, to: new)
            field.type(moment.field)
            field.modelKnows = box.edited != nil || (box.textDidChange != nil && changedText == new.text)
            if let changedText { try box.textDidChange?(changedText) }
            if isEdit { try await box.edited?(new) }
            if key == Key.Control.enter.rawValue && !isEdit { try box.submitted?() }
        }
    }

    /// Reads the rows, and logs them if they have changed or the model has said that it drew them.
    func readRows() async {
        await calling("rows") {
            guard let seen = try await box?.rows() else { return }
            let hasChanged = seen != rows
            rows = seen
            if hasChanged { failIfBetweenSteps("changed its rows") }
            let onScreen = Array(seen.prefix(harness.visibleRows))
            guard log.entryCount > 0 else {
                log.initialRows = onScreen
                return
            }
            guard phase == .open, onScreen != log.finalRows || declaredText != nil else { return }
            log.showed(onScreen, answering: declaredText.map { SearchRequest(text: $0) }, at: now)
            declaredText = nil
        }
    }

    func readTextBack() async {
        guard script.isProbe else { return }
        await calling("text") { if let text = try await box?.text?() { log.texts.append(field.readBack(text)) } }
    }

    private func calling(_ name: String, _ work: @MainActor () async throws -> Void) async {
        do {
            try await work()
        } catch is CancellationError {
            // An async `edited` passes on the cancellation of a search that a later one has overtaken.
        } catch {
            fail(.threw(name, error))
        }
    }

    // MARK: What the model does

    func readField() -> FieldState {
        failIfBetweenSteps("read app.field")
        return field.state
    }

    func noteSubmit() {
        guard phase == .open else { return }
        let act = BoxLog.Act(Effect(.submitted), done: log.stamp(now))
        log.acts.append(act)
    }

    func noteRows(answering text: String) {
        declaredText = text
        log.declaresScreens = true
    }

    func sleep(until offset: Duration) async throws {
        try await waitUntilOpen("slept on app.clock")
        let wait = max(0, (offset - timeSource.offset).inMilliseconds)
        try await agenda.wait(until: now + wait.tidied, offset: offset, for: .timer)
    }

    func search(_ text: String) async throws -> [String] {
        guard !text.isEmpty else { return [] }
        let number = try await ask(text)
        var due = now + harness.latency(of: text, in: script.id)
        if let hold = script.hold, now < hold.sentBefore { due = hold.until }
        let offset = timeSource.offset + .milliseconds(due - now)
        try await agenda.wait(until: due, offset: offset, for: .answer(text: text))
        if let failure = harness.failures[text] {
            log.messages[number].failure = "\(failure)"
            throw failure
        }
        let answer = answers[text] ?? .success([])
        if harness.latency.perRow > 0, let found = try? answer.get() {
            let wait = harness.latency.perRow * Double(min(found.count, harness.visibleRows))
            try await agenda.wait(
                until: due + wait, offset: timeSource.offset + .milliseconds(wait), for: .answer(text: text))
        }
        finish(number, text, answer)
        return try answer.get()
    }

    func beginRequest(_ text: String) async throws -> Int {
        let number = try await ask(text)
        openRequests[number] = text
        return number
    }

    func endRequest(_ number: Int, _ answer: Answers.Answer) {
        failIfBetweenSteps("got an answer from its own backend")
        guard let text = openRequests.removeValue(forKey: number) else { return }
        if case .failure(let error) = answer, error is CancellationError || Task.isCancelled { return }
        finish(number, text, answer)
    }

    private func ask(_ text: String) async throws -> Int {
        try await waitUntilOpen("searched for \(quoted(text))")
        try Task.checkCancellation()
        return log.asked(SearchRequest(text: text), at: now)
    }

    private func finish(_ number: Int, _ text: String, _ answer: Answers.Answer) {
        switch answer {
        case .success(let rows):
            guard phase == .open else { return }
            log.messages[number].answered = log.stamp(now)
            log.messages[number].rows = rows
        case .failure(let error): fail(.threw("the search for \(quoted(text))", error))
        }
    }

    /// A model that calls at the wrong time waits until it is cancelled. An error might only make it try again.
    private func waitUntilOpen(_ deed: @autoclosure () -> String) async throws {
        failIfBetweenSteps(deed())
        while phase != .open { try await Task.sleep(for: .seconds(3600)) }
    }

    /// Under virtual time a model runs only during a step, so the wall clock caused whatever it does between two.
    private func failIfBetweenSteps(_ deed: @autoclosure () -> String) {
        if phase == .betweenSteps { fail(.leftVirtualTime(deed())) }
    }
}
