/// Something to feed damaged input to. Any input may throw; none may crash.
package struct FuzzTarget: Sendable, CustomStringConvertible {
    package let description: String
    /// Valid inputs to start from.
    package let samples: [[UInt8]]
    package let read: @Sendable ([UInt8]) throws -> Void

    package static let all: [FuzzTarget] =
        Parser.allCases.map { FuzzTarget($0.rawValue, texts: $0.samples, read: $0.read) }
        + OptionParser.allCases.map { FuzzTarget($0.rawValue, texts: $0.samples, read: $0.read) }
        + FileReader.allCases.map { FuzzTarget(description: $0.rawValue, samples: $0.samples, read: $0.read) }
}

extension FuzzTarget {
    fileprivate init(_ name: String, texts: [String], read: @escaping @Sendable ([UInt8]) throws -> Void) {
        self.init(description: name, samples: texts.map { Array($0.utf8) }, read: read)
    }
}
