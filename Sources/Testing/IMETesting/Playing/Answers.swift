import IMEPolicy

/// Where `app.search` gets its rows.
enum Backend: Sendable {
    case immediate(@Sendable (String) throws -> [String])
    case awaited(@Sendable (String) async throws -> [String])
    /// The model brings its own.
    case absent
}

/// What the backend said to each text. It is asked once for a text, however many traces send it.
@MainActor
final class Answers {
    typealias Answer = Result<[String], any Error>

    private nonisolated static let absence = InputError(
        "this harness was made without a backend; give it a search closure or rows")

    private let backend: Backend
    private var known: [ExactText: Answer] = [:]
    private var underWay: [ExactText: Task<Void, Never>] = [:]

    init(_ backend: Backend) { self.backend = backend }

    subscript(text: String) -> Answer? { known[ExactText(text)] }

    /// Asks off the main thread, so that a slow backend delays no key.
    @discardableResult
    func start(_ text: String) -> Task<Void, Never>? {
        let key = ExactText(text)
        guard known[key] == nil, underWay[key] == nil else { return underWay[key] }
        underWay[key] = Task { [backend] in
            known[key] = await Self.ask(backend, text)
            underWay[key] = nil
        }
        return underWay[key]
    }

    /// Returns once there is an answer, or the time is up.
    func fetch(_ text: String, timeout: Duration) async {
        guard self[text] == nil else { return }
        switch backend {
        case .immediate(let search): known[ExactText(text)] = Result { try search(text) }
        case .absent: known[ExactText(text)] = .failure(Self.absence)
        case .awaited: if let task = start(text) { await wait(for: task, timeout: timeout) }
        }
    }

    private func wait(for task: Task<Void, Never>, timeout: Duration) async {
        // A task group would wait for a backend that ignores cancellation.
        let (endings, ending) = AsyncStream.makeStream(of: Void.self)
        let racers = [
            Task { _ = ending.yield(await task.value) },
            Task { if (try? await Task.sleep(for: timeout)) != nil { _ = ending.yield() } },
        ]
        for await _ in endings { break }
        for racer in racers { racer.cancel() }
    }

    func cancel() {
        for task in underWay.values { task.cancel() }
    }

    private nonisolated static func ask(_ backend: Backend, _ text: String) async -> Answer {
        do {
            switch backend {
            case .immediate(let search): return .success(try search(text))
            case .awaited(let search): return .success(try await search(text))
            case .absent: throw absence
            }
        } catch {
            return .failure(error)
        }
    }
}
