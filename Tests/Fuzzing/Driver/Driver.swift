import Foundation
import FuzzedParsers

/// libFuzzer's entry, which Tests/Fuzzing/run builds and starts. The arguments are a parser, a folder for its inputs,
/// and libFuzzer's own.
@main
enum Driver {
    private static let parser = CommandLine.arguments.dropFirst().first.flatMap(Parser.init)

    static func main() throws {
        guard let parser, CommandLine.arguments.count > 2 else {
            return print(Parser.allCases.map(\.rawValue).joined(separator: " "))
        }
        for (index, sample) in parser.samples.enumerated() {
            try sample.write(toFile: "\(CommandLine.arguments[2])/sample\(index)", atomically: true, encoding: .utf8)
        }
        var count = CommandLine.argc - 1
        var arguments = CommandLine.unsafeArgv + 1
        _ = runFuzzer(&count, &arguments) { bytes, length in
            try? Driver.parser?.read(Array(UnsafeBufferPointer(start: bytes, count: length)))
            return 0
        }
    }
}

@_silgen_name("LLVMFuzzerRunDriver")
private func runFuzzer(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32
