import Foundation
import FuzzedParsers

/// libFuzzer's entry, which Tests/Fuzzing/run builds and starts. The arguments are a parser, a folder for its inputs,
/// and libFuzzer's own.
@main
enum Driver {
    private static let parser = FuzzTarget.all.first { $0.description == CommandLine.arguments.dropFirst().first }

    static func main() throws {
        guard let parser, CommandLine.arguments.count > 2 else {
            return print(FuzzTarget.all.map(\.description).joined(separator: " "))
        }
        for (index, sample) in parser.samples.enumerated() {
            try Data(sample).write(to: URL(fileURLWithPath: "\(CommandLine.arguments[2])/sample\(index)"))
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
