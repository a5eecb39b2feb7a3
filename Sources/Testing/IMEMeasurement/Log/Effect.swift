import Foundation

/// Something that a box did, which a typist would notice.
package struct Effect: Hashable, Sendable {
    /// The most telling first.
    package enum Kind: String, CaseIterable, Sendable {
        case submitted, navigated, sent
        case openedDialog = "opened-dialog"
        case closedField = "closed-field"
        case changedText = "changed-text"
        case leftField = "left-field"
        case searched
        case changedRows = "changed-rows"
        case changedHistory = "changed-history"
        case changedPage = "changed-page"
    }

    package var kind: Kind
    /// Where to, or which part. It must be the same whenever the box does the same thing.
    package var detail: String

    package init(_ kind: Kind, _ detail: String = "") {
        self.kind = kind
        self.detail = detail
    }
}

extension String {
    /// An address without its origin and the values that may differ from visit to visit: `/results?q=…#top`.
    package var asSteadyAddress: String {
        guard let parts = URLComponents(string: self) else { return String(prefix { $0 != "?" }) }
        let path = parts.path.split(separator: "/", omittingEmptySubsequences: false)
            .map { $0.count(where: \.isNumber) > 3 ? "…" : $0 }.joined(separator: "/")
        let query = parts.queryItems?.map { $0.name + "=…" }.joined(separator: "&")
        return path + (query.map { "?" + $0 } ?? "") + (parts.fragment.map { "#" + $0.prefix { $0 != "=" } } ?? "")
    }
}
