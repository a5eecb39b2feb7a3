import IMECatalog
import IMEMeasurement

/// Runs, and all that was worked out from them. A report needs nothing else.
package struct Study: Sendable {
    package let runs: [Run]
    package let sweep: Sweep?
    package let advice: Advice
    package let simulation: Simulation
    /// How many of the catalog's rows have a guessed reading.
    package let guessedRows: Int

    /// `today` and `ime` are as for `Advice`. Working that out may replay further runs, and ask the backend for more.
    package init(
        of runs: [Run], in experiment: Experiment, sweep: Sweep? = nil, today: Today? = nil, ime: SearchIndex? = nil
    ) throws {
        self.runs = runs
        self.sweep = sweep
        advice = try Advice(experiment, runs: runs, sweep: sweep, today: today, ime: ime)
        guessedRows = (ime ?? experiment.simulation.backends.first?.index)?.catalog.guesses.count ?? 0
        simulation = experiment.simulation
    }
}
