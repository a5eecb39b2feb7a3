import Foundation
import IMESupport
import TestSupport
import Testing

@Test func anOutputFileIsReplacedThroughItsLinkAndKeepsItsMode() throws {
    let scratch = try Scratch()
    try Shell("echo old > real; chmod 600 real; ln -s real link", in: scratch)
    try OutputFile(path: scratch["link"]).write("new")
    #expect(try scratch.read("real") == "new")
    #expect(try scratch.names() == ["link", "real"])
    #expect(try FileManager.default.attributesOfItem(atPath: scratch["real"])[.posixPermissions] as? Int == 0o600)
}

@Test func anOutputFileInAMissingFolderIsRefusedBeforeAnyWork() {
    #expect(errorText { try OutputFile(path: "/no/such/folder/a") }?.contains("no such file") == true)
}
