import Foundation
import IMEPolicy
import IMESystem

#if canImport(FoundationXML)
    import FoundationXML
#endif

/// Walks a workbook's XML without building a tree. Names come without their namespace prefixes.
final class XMLReader: NSObject, XMLParserDelegate {
    enum Event {
        case start(String, attributes: [String: String])
        /// With the text since the last tag.
        case end(String, text: String)
    }

    private let handle: (Event) throws -> Void
    private var failure: (any Error)?
    private var text = ""
    private var depth = 0
    private var isComplete = false

    private init(_ handle: @escaping (Event) throws -> Void) { self.handle = handle }

    static func read(_ path: String, in archive: ZipArchive, _ handle: @escaping (Event) throws -> Void) throws {
        let damaged = InputError(
            "the workbook's \(quoted(path)) is damaged; open it in a spreadsheet and save it again")
        let bytes = try archive.contents(of: path)
        // No workbook has a document type, whose entities could expand without bound or name outside files.
        guard let utf8 = try? TextDecoder.utf8(from: bytes, encoding: "utf-8").text, let body = body(of: utf8) else {
            throw damaged
        }
        // Given in one piece, libxml2 refuses more than 10 MB.
        let parser = XMLParser(stream: InputStream(data: Data(body)))
        let reader = XMLReader(handle)
        parser.delegate = reader
        let isWellFormed = parser.parse()
        if let failure = reader.failure { throw failure }
        guard isWellFormed, reader.isComplete else { throw damaged }
    }

    /// From the root element on; nil if anything but the declaration, comments and white space stands before it.
    private static func body(of bytes: [UInt8]) -> ArraySlice<UInt8>? {
        var rest = bytes.drop { $0 <= 0x20 }
        while let close = [("<?", "?>"), ("<!--", "-->")].first(where: { rest.starts(with: $0.0.utf8) })?.1 {
            guard let end = rest.firstRange(of: close.utf8) else { return nil }
            rest = rest[end.upperBound...].drop { $0 <= 0x20 }
        }
        return rest.first == UInt8(ascii: "<") && rest.dropFirst().first ?? 0 >= UInt8(ascii: "A") ? rest : nil
    }

    func parser(
        _ parser: XMLParser, didStartElement name: String, namespaceURI: String?, qualifiedName: String?,
        attributes: [String: String]
    ) {
        depth += 1
        send(.start(name.withoutPrefix, attributes: attributes), from: parser)
    }

    func parser(_ parser: XMLParser, didEndElement name: String, namespaceURI: String?, qualifiedName: String?) {
        depth -= 1
        isComplete = depth == 0
        send(.end(name.withoutPrefix, text: text), from: parser)
    }

    func parser(_ parser: XMLParser, foundCharacters characters: String) { text += characters }

    func parser(_ parser: XMLParser, foundCDATA block: Data) { text += String(decoding: block, as: UTF8.self) }

    private func send(_ event: Event, from parser: XMLParser) {
        guard failure == nil else { return }
        do {
            try Limit.nesting.check(depth)
            try Limit.cellLength.check(text.utf8.count)
            text = ""
            try handle(event)
        } catch {
            failure = error
            parser.abortParsing()
        }
    }
}

extension String {
    var withoutPrefix: String {
        utf8.lastIndex(of: UInt8(ascii: ":")).map { String(decoding: utf8[$0...].dropFirst(), as: UTF8.self) } ?? self
    }
}
