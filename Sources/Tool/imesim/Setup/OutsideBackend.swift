import IMECatalog
import IMEMatching
import IMEPolicy
import IMESimulation
import IMESupport

/// The user's service or its saved answers. What the service has said is saved however the run ends.
final class OutsideBackend: Backend {
    let name = "backend"
    let index: SearchIndex? = nil
    private let source: any Backend
    private let service: HTTPBackend?
    private let loaded: SavedAnswers?
    /// Nil once it has been written.
    private let file: Locked<OutputFile?>

    init(_ source: any Backend, service: HTTPBackend?, loaded: SavedAnswers?, savingTo file: OutputFile?) {
        self.source = source
        self.service = service
        self.loaded = loaded
        self.file = Locked(file)
        if file != nil { SignalHandler.onTermination { self.rescue() } }
    }

    var isKeyed: Bool { source.isKeyed }

    func answers(to requests: [SearchRequest], named: Int, counted: Int) throws -> [Answer] {
        do {
            return try source.answers(to: requests, named: named, counted: counted)
        } catch {
            rescue()
            throw error
        }
    }

    /// Call it once nothing more will be asked, and before any result is written.
    func finish(expectingRows: Bool = true) throws {
        guard let service else { return }
        try service.checkPaths(expectingRows: expectingRows)
        if let failures = service.failureSummary { Terminal.warn(failures.explained) }
        if let warning = answers(over: loaded).missingRowWarning { Terminal.warn(warning) }
        if expectingRows && service.isPartlyKeyed {
            Terminal.note("No answer was narrowed. That takes {keys}, {limit} and --backend-readings together.")
        }
        try file.with { file in
            try file?.write(answers(over: loaded).fileText)
            file = nil
        }
    }

    /// Saves a run that was cut short. It must not replace a whole file with a part, so older answers there stay.
    private func rescue() {
        file.with { pending in
            guard let file = pending, let count = service?.fetched.count, count > 0 else { return }
            pending = nil
            let older = file.isStored ? try? SavedAnswers(file: TextFile(path: file.path)) : nil
            let kept = answers(over: SavedAnswers((older?.answers ?? [:]).merging(loaded?.answers ?? [:]) { $1 }))
            do {
                try file.write(kept.fileText)
                let others = kept.answers.count > count ? ", beside \(kept.answers.count - count) from before" : ""
                Terminal.note(
                    "Kept \(count.counting("answer"))\(others). To resume, add --answers \(file.path.shellQuoted).")
            } catch {
                Terminal.warn(error.explained)
            }
        }
    }

    private func answers(over older: SavedAnswers?) -> SavedAnswers {
        SavedAnswers((older?.answers ?? [:]).merging(service?.fetched ?? [:]) { $1 })
    }
}
