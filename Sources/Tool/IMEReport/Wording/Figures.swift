import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

extension Double? {
    func cell(decimals: Int = 0) -> String { self?.grouped(decimals: decimals) ?? "-" }
}

extension Double {
    var inMilliseconds: String { grouped() + " ms" }
}

extension Int {
    var grouped: String { Double(self).grouped() }
}

extension Typist {
    func timeText(of run: Run) -> String { medianTime(of: run)?.inMilliseconds ?? "-" }
    func queriesText(of run: Run) -> String { meanQueries(of: run).grouped(decimals: 1) }
}
