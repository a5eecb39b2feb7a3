import IMECatalog
import IMEPolicy

/// Saved answers, and perhaps the service itself for whatever they lack.
package struct ResumedBackend: Backend {
    package let name = "backend"
    package let index: SearchIndex? = nil
    package let isKeyed: Bool
    private let saved: SavedAnswers
    private let fileName: String
    private let service: HTTPBackend?

    package init(_ saved: SavedAnswers, from fileName: String, service: HTTPBackend? = nil) {
        self.saved = saved
        self.fileName = fileName
        self.service = service
        isKeyed = service?.isKeyed ?? (!saved.answers.isEmpty && saved.answers.values.allSatisfy(\.isKeyed))
    }

    package func answers(to requests: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        var known = saved.answers
        let missing = requests.filter { request in
            known[request].map { service?.accepts($0, limit: max(named, counted)) == false } ?? true
        }
        if let first = missing.first {
            guard let service else {
                throw InputError(
                    "no answer for \(missing.count.counting("text")), such as \(quoted(first.summary)); fetch and save them",
                    settings: ["backend", "saveAnswers"], file: fileName)
            }
            let fetched = try service.answers(to: missing, named: named, counted: counted)
            known.merge(zip(missing, fetched)) { _, new in new }
        }
        return requests.compactMap { known[$0] }
    }
}
