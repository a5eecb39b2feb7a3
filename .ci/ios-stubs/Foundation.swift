// swift-format-ignore-file
// Stand-ins that let the modules type-check. They prove nothing about the real SDK.
@_exported import Darwin

public protocol LocalizedError: Error { var errorDescription: String? { get } }
public final class NSLock: @unchecked Sendable {
    public init() {}
    public func lock() {}
    public func unlock() {}
    public func withLock<R>(_ b: () throws -> R) rethrows -> R { try b() }
}
public final class ProcessInfo: Sendable {
    public static let processInfo = ProcessInfo()
    public let environment = [String: String](), activeProcessorCount = 1
}
public struct Data { public init(_: some Sequence<UInt8>) {} }
public struct UUID {
    public init() {}
    public let uuidString = ""
}
public struct URL: Sendable {
    public init(fileURLWithPath: String) {}
    public let path = ""
    public func resolvingSymlinksInPath() -> URL { self }
    public func deletingLastPathComponent() -> URL { self }
    public func appendingPathComponent(_: String) -> URL { self }
}
public final class FileHandle: Sendable {
    public static let standardError = FileHandle()
    public func write(contentsOf: Data) throws {}
}
extension String {
    public enum Encoding { case utf8, utf16 }
    public init?(data: Data, encoding: Encoding) { nil }
}
extension StringProtocol {
    public var precomposedStringWithCanonicalMapping: String { "" }
    public var decomposedStringWithCompatibilityMapping: String { "" }
    public func components(separatedBy: some StringProtocol) -> [String] { [] }
    public func replacingOccurrences(of: some StringProtocol, with: some StringProtocol) -> String { "" }
}
public final class DispatchQueue: Sendable {
    public static let main = DispatchQueue()
    public static func global() -> DispatchQueue { main }
    @preconcurrency public func async(execute: @escaping @Sendable () -> Void) {}
    public static func concurrentPerform(iterations: Int, execute: @Sendable (Int) -> Void) {}
}
public struct DispatchTime {
    public static func now() -> Self { .init() }
    public static func + (l: Self, r: Double) -> Self { l }
}
public protocol DispatchSourceTimer: AnyObject, Sendable {
    func schedule(deadline: DispatchTime, repeating: Double)
    func setEventHandler(handler: (() -> Void)?)
    func resume()
    func cancel()
}
public enum DispatchSource {
    public static func makeTimerSource(queue: DispatchQueue?) -> any DispatchSourceTimer { fatalError() }
}
public enum DispatchPredicate { case onQueue(DispatchQueue) }
public func dispatchPrecondition(condition: DispatchPredicate) {}
public final class DispatchSemaphore: Sendable {
    public init(value: Int) {}
    public func signal() {}
    public func wait() {}
}
public enum Thread { public static func detachNewThread(_ block: @escaping @Sendable () -> Void) {} }
public struct CharacterSet: Sendable {
    public static let urlQueryAllowed = CharacterSet(charactersIn: "")
    public init(charactersIn: String) {}
    public init(charactersIn: ClosedRange<Unicode.Scalar>) {}
    public func union(_: CharacterSet) -> CharacterSet { self }
}
public struct URLQueryItem { public let name: String, value: String? }
public struct URLComponents {
    public init?(string: String) { nil }
    public let path: String, fragment: String?, queryItems: [URLQueryItem]?
}
public enum NSRegularExpression {
    public static func escapedPattern(for: String) -> String { "" }
    public static func escapedTemplate(for: String) -> String { "" }
}
extension String { public enum CompareOptions { case literal, regularExpression } }
extension StringProtocol {
    public var removingPercentEncoding: String? { nil }
    public func addingPercentEncoding(withAllowedCharacters: CharacterSet) -> String? { nil }
    public func replacingOccurrences(of: String, with: String, options: String.CompareOptions) -> String { "" }
}
