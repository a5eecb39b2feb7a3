import IMEMeasurement
import IMEPolicy
import IMESimulation
import IMESupport

extension Report {
    /// Median time against queries for every run. The featured ones take the legend's colours.
    func frontierChart(featuring featured: [Run]) -> String {
        let all = runs + featured.filter { !runs.contains(where: $0.isSame) }
        let points = zip(all, Sweep.frontier(of: all, for: typist)).compactMap { run, isOnFrontier in
            typist.medianTime(of: run).map {
                (run: run, time: $0, queries: typist.meanQueries(of: run), isOnFrontier: isOnFrontier)
            }
        }
        var chart = Chart(
            x: (LabelLine.queriesAxis.text(in: language), points.map(\.queries).max() ?? 0),
            y: (LabelLine.timeAxis.text(in: language), points.map(\.time).max() ?? 0))
        chart.line(points.filter(\.isOnFrontier).map { ($0.queries, $0.time) }.sorted { $0 < $1 }, class: "frontier")
        // The featured ones are drawn last, so that none is hidden.
        let series = points.map { featured.firstIndex(where: $0.run.isSame) }
        for index in points.indices.sorted(by: { series[$0] ?? featured.count > series[$1] ?? featured.count }) {
            let (run, time, queries, _) = points[index]
            let title = "\(name(of: run).text(in: language)): \(time.inMilliseconds), \(queries.grouped(decimals: 1))"
            chart.dot(
                queries, time, radius: series[index] == nil ? 3 : 6,
                class: series[index].map { "series\($0)" } ?? "other", title: title)
        }
        return chart.svg(describedAs: LabelLine.frontierChart.text(in: language))
    }

    /// The share of searches that have shown their target by each time. A line that stops short has lost some.
    func distributionChart(of featured: [Run]) -> String {
        let times = featured.map { $0.traces.compactMap(\.[typist.time]).sorted() }
        let limit = (featured.compactMap(\.summary[typist.time].p95).max() ?? 0) * 1.2
        var chart = Chart(
            x: (LabelLine.sinceFirstKey.text(in: language), limit), y: (LabelLine.shareShown.text(in: language), 100))
        for (index, run) in featured.enumerated().reversed() {
            let total = Double(max(1, run.traces.count { $0.target != nil }))
            let curve = (0...120).map { limit * Double($0) / 120 }.map { time in
                (time, Double(times[index].partitionPoint { $0 > time }) / total * 100)
            }
            chart.line(curve, class: "series\(index)")
        }
        return chart.svg(describedAs: LabelLine.distributionChart.text(in: language))
    }
}
