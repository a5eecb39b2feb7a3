import Foundation
import IMEMatching

/// The tabs of one page. They are used again once emptied, since a new one costs more than a whole trace.
final class TabPool: Sendable {
    let browser: Browser
    /// Whether any visit has reached a field.
    let hasOpenedPage = Locked(false)
    private let spares = Locked<[Tab]>([])
    private let places: [PageClock: DispatchSemaphore] = [
        .virtual: DispatchSemaphore(value: PageClock.virtual.tabsAtOnce),
        .wall: DispatchSemaphore(value: PageClock.wall.tabsAtOnce),
    ]

    init(browser: Browser) { self.browser = browser }

    /// Waits until few enough visits are under way, however many fields are being tried.
    func withPlace<Value>(on clock: PageClock, _ visit: () throws -> Value) rethrows -> Value {
        places[clock]?.wait()
        defer { places[clock]?.signal() }
        return try visit()
    }

    func takeSpare() -> Tab? { spares.with { $0.popLast() } }

    func keep(_ tab: Tab) { spares.with { $0.append(tab) } }

    func closeSpares() { spares.with { $0 = [] } }
}
