/// How long a typist who watches the screen takes to notice the wanted row. No study gives these times for Japanese,
/// so they are assumptions.
public struct Attention: Equatable, Sendable {
    /// Milliseconds that the row must be on screen without a break.
    public var notice: Double
    /// Further milliseconds for each row above it.
    public var perRow: Double

    /// The defaults are those of the command line.
    public init(notice: Double = 300, perRow: Double = 50) {
        self.notice = notice
        self.perRow = perRow
    }
}

extension Observation {
    func timeToPick(_ attention: Attention) -> Double? {
        var since: Double?
        for index in screens.indices {
            let screen = screens[index]
            guard let row = screen.targetRow else {
                since = nil
                continue
            }
            let appeared = since ?? screen.time
            since = appeared
            let noticed = max(screen.time, appeared + attention.notice + attention.perRow * Double(row))
            guard index + 1 < screens.count else { return noticed - typing.start }
            // No one sees a screen that is replaced within its own instant.
            let replaced = screens[index + 1].time
            if noticed <= replaced + Self.sameInstant && replaced > screen.time { return noticed - typing.start }
        }
        return nil
    }
}
