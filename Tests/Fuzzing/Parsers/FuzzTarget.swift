/// Something to feed damaged input to. Any input may throw; none may crash.
package struct FuzzTarget: Sendable, CustomStringConvertible {
    package let description: String
    /// Valid inputs to start from.
    package let samples: [[UInt8]]
    package let read: @Sendable ([UInt8]) throws -> Void

    package static let all =
        Parser.allCases.map {
            FuzzTarget(description: $0.rawValue, samples: $0.samples.map { Array($0.utf8) }, read: $0.read)
        } + FileReader.allCases.map { FuzzTarget(description: $0.rawValue, samples: $0.samples, read: $0.read) }
}
