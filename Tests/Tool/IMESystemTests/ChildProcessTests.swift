import Foundation
import IMESystem
import TestSupport
import Testing

@Test func aChildGetsMoreInputThanAPipeHolds() throws {
    let input = [UInt8](repeating: 0x61, count: 2 << 20)
    #expect(try ChildProcess(["/bin/cat"]).finish(input, seconds: 60) == input)
}

@Test func stoppingAChildEndsItsOwnChildrenAndRemovesItsFolder() throws {
    let scratch = try Scratch()
    let child = try ChildProcess(["/bin/sh", "-c", "sleep 600 & echo $!; wait"], scratchFolder: scratch.path)
    let grandchild = String(decoding: try child.exchange([], until: 0x0A, seconds: 60), as: UTF8.self)
    child.stop()
    #expect(!FileManager.default.fileExists(atPath: scratch.path))
    #expect(
        try Shell("timeout 60 sh -c 'while ps -o stat= -p \(grandchild) | grep -qv Z; do sleep 0.1; done'").status == 0)
}
