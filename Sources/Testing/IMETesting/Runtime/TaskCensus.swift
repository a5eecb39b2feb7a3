import IMEMatching

/// Tells whether tasks that some work started are still waiting, and whether one ended outside a `JobQueue`.
///
/// A task holds its task-local values until it ends, so such a value is freed when the last of those tasks ends.
/// Detached tasks inherit no values, and are not counted.
final class TaskCensus: Sendable {
    private final class Member: Sendable {
        let census: TaskCensus

        init(of census: TaskCensus) {
            self.census = census
            census.state.with { $0.members += 1 }
        }

        deinit {
            let isOutside = JobQueue.current == nil
            census.state.with { state in
                state.members -= 1
                if isOutside { state.endedOutside = true }
            }
        }
    }

    @TaskLocal private static var member: Member?

    private let state = Locked((members: 0, endedOutside: false))

    var areWaiting: Bool { state.with { $0.members > 0 } }
    var endedOutside: Bool { state.with { $0.endedOutside } }

    @MainActor
    func counting(_ work: @MainActor () async -> Void) async {
        await Self.$member.withValue(Member(of: self)) { await work() }
    }
}
