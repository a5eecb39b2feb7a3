import Foundation
import IMEPolicy
import IMESupport

/// An SVG chart with both axes from zero. It is narrow, so that its labels stay legible on a phone.
struct Chart {
    private static let width = 400.0
    private static let height = 280.0
    private static let left = 62.0
    private static let top = 14.0
    private static let right = 24.0
    private static let bottom = 42.0
    private let xTicks: [Double]
    private let yTicks: [Double]
    private var elements: [String] = []

    init(x: (title: String, maximum: Double), y: (title: String, maximum: Double)) {
        xTicks = Self.ticks(upTo: x.maximum)
        yTicks = Self.ticks(upTo: y.maximum)
        for tick in xTicks {
            label(
                tick.grouped(decimals: xTicks[1] < 1 ? 1 : 0), at: (point(tick, 0).x, point(0, 0).y + 16),
                anchor: "middle")
        }
        for tick in yTicks {
            line([(0, tick), (xTicks[xTicks.count - 1], tick)], class: "grid")
            label(
                tick.grouped(decimals: yTicks[1] < 1 ? 1 : 0), at: (Self.left - 6, point(0, tick).y + 4), anchor: "end")
        }
        label(x.title, at: ((Self.left + Self.width) / 2, Self.height - 6), anchor: "middle")
        elements.append(
            "<text transform=\"translate(11 \(((Self.height - Self.bottom) / 2).plain)) rotate(-90)\" text-anchor=\"middle\">\(y.title)</text>"
        )
    }

    func svg(describedAs description: String) -> String {
        "<svg viewBox=\"0 0 \(Self.width.plain) \(Self.height.plain)\" role=\"img\" aria-label=\"\(description)\">\n\(elements.joined(separator: "\n"))\n</svg>"
    }

    mutating func line(_ values: [(Double, Double)], class name: String) {
        let points = values.map { point($0.0, $0.1) }.map { "\($0.x.plain),\($0.y.plain)" }.joined(separator: " ")
        elements.append("<polyline class=\"\(name)\" points=\"\(points)\"/>")
    }

    mutating func dot(_ x: Double, _ y: Double, radius: Double, class name: String, title: String) {
        let centre = point(x, y)
        elements.append(
            "<circle class=\"\(name)\" cx=\"\(centre.x.plain)\" cy=\"\(centre.y.plain)\" r=\"\(radius.plain)\"><title>\(title.escapedForMarkup)</title></circle>"
        )
    }

    private mutating func label(_ text: String, at place: (x: Double, y: Double), anchor: String) {
        elements.append("<text x=\"\(place.x.plain)\" y=\"\(place.y.plain)\" text-anchor=\"\(anchor)\">\(text)</text>")
    }

    private func point(_ x: Double, _ y: Double) -> (x: Double, y: Double) {
        let across = x / xTicks[xTicks.count - 1]
        let up = y / yTicks[yTicks.count - 1]
        return (
            (Self.left + across * (Self.width - Self.left - Self.right)).rounded(),
            (Self.height - Self.bottom - up * (Self.height - Self.top - Self.bottom)).rounded()
        )
    }

    /// Round steps, at most five, that reach `maximum`.
    private static func ticks(upTo maximum: Double) -> [Double] {
        let span = max(maximum, 1)
        let magnitude = pow(10, log10(span / 5).rounded(.down))
        let step = [1, 2, 5, 10].map { $0 * magnitude }.first { $0 * 5 >= span } ?? span
        return (0...Int((span / step).rounded(.up))).map { Double($0) * step }
    }
}
