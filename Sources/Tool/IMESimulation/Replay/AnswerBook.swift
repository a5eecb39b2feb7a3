import IMEMatching
import IMEPolicy

/// What one backend has said so far, so that no text is searched twice.
struct AnswerBook: Sendable {
    struct Entry: Sendable {
        /// The latest answer.
        var answer: Answer
        /// How many asks have failed, the latest included.
        var failures = 0
    }

    /// A failed request is tried this often at most, if a policy asks for it again.
    private static let mostAttempts = 4

    private let requests: [SearchRequest]
    /// Beside the corpus's requests.
    private var listed: [Entry?]
    /// For texts that a policy made up.
    private var others: [SearchRequest: Entry] = [:]
    /// Kept across rehearsals and policies, since matching costs far more than replay.
    private let matched = Locked<[Matching: [String]]>([:])

    private struct Matching: Hashable {
        let source: Key
        let text: ExactText
        let fetched: Int
    }

    init(requests: [SearchRequest]) {
        self.requests = requests
        listed = [Entry(answer: Answer(names: []))] + repeatElement(nil, count: requests.count - 1)
    }

    /// Where a request is kept.
    enum Key: Hashable, Sendable {
        case listed(Int32)
        case other(SearchRequest)
    }

    subscript(key: Key) -> Entry? {
        switch key {
        case .listed(let index): listed[Int(index)]
        case .other(let request): others[request]
        }
    }

    func request(for key: Key) -> SearchRequest {
        switch key {
        case .listed(let index): requests[Int(index)]
        case .other(let request): request
        }
    }

    /// The names that a client shows for `text`, having fetched this many rows of the answer to `source`.
    func names(for text: String, from source: Key, fetching fetched: Int) -> [String] {
        guard let answer = self[source]?.answer else { return [] }
        guard answer.readings != nil else { return answer.names }
        let matching = Matching(source: source, text: ExactText(text), fetched: fetched)
        if let known = matched.with({ $0[matching] }) { return known }
        let names = answer.rows(for: text, fetching: fetched).map(\.name)
        matched.with { $0[matching] = names }
        return names
    }

    var unasked: [Key] { listed.indices.filter { listed[$0] == nil }.map { .listed(Int32($0)) } }

    var all: [(request: SearchRequest, answer: Answer)] {
        zip(requests, listed).dropFirst().compactMap { request, entry in entry.map { (request, $0.answer) } }
            + others.map { ($0.key, $0.value.answer) }.sorted { $0.0.summary < $1.0.summary }
    }

    /// Whether the backend has to be asked before a search's `attempt`th ask for this can be answered.
    func lacks(_ key: Key, attempt: Int) -> Bool {
        self[key].map { $0.answer.failure != nil && $0.failures < min(attempt, Self.mostAttempts) } ?? true
    }

    mutating func ask(_ backend: any Backend, for keys: [Key], named: Int, counted: Int) throws {
        let new = keys.filter { self[$0] == nil }
        let failed = keys.filter { self[$0] != nil }
        // A text that a policy made up may be one that the field holds in another trace.
        if others.isEmpty && new.allSatisfy({ if case .listed = $0 { true } else { false } }) {
            if !new.isEmpty {
                store(try backend.answers(to: new.map(request), named: named, counted: counted), at: new)
            }
        } else {
            var known = Dictionary(all.map { ($0.request, $0.answer) }) { first, _ in first }
            var seen = Set(known.keys)
            let wanted = new.map(request).filter { seen.insert($0).inserted }
            known.merge(zip(wanted, try backend.answers(to: wanted, named: named, counted: counted))) { $1 }
            store(new.map { known[request(for: $0)] ?? Answer(names: []) }, at: new)
        }
        guard !failed.isEmpty else { return }
        // These have all failed before, so failing again does not mean that the service is down.
        let again = try? backend.answers(to: failed.map(request), named: named, counted: counted)
        store(again ?? failed.compactMap { self[$0]?.answer }, at: failed)
    }

    private mutating func store(_ answers: [Answer], at keys: [Key]) {
        for (key, answer) in zip(keys, answers) {
            let entry = Entry(answer: answer, failures: (self[key]?.failures ?? 0) + (answer.failure == nil ? 0 : 1))
            switch key {
            case .listed(let index): listed[Int(index)] = entry
            case .other(let request): others[request] = entry
            }
        }
    }
}
