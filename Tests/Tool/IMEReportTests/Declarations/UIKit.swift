// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

// As much of UIKit as the snippets use, written from its documentation. It has never been compared with the real one.
@_exported import Foundation

@MainActor open class UIResponder: NSObject {
    @discardableResult open func resignFirstResponder() -> Bool { true }
}

open class UIView: UIResponder {}

@MainActor open class UIAction: NSObject {
    public init(title: String = "", handler: @escaping @MainActor (UIAction) -> Void) {}
}

open class UIControl: UIView {
    public struct Event: OptionSet, Sendable {
        public static let editingChanged = Event(rawValue: 1 << 17)
        public let rawValue: UInt

        public init(rawValue: UInt) { self.rawValue = rawValue }
    }

    open func addAction(_ action: UIAction, for controlEvents: Event) {}
}

@MainActor open class UITextPosition: NSObject {}

@MainActor open class UITextRange: NSObject {
    open var start: UITextPosition { UITextPosition() }
    open var end: UITextPosition { UITextPosition() }
}

open class UITextField: UIControl {
    open var text: String?
    open var markedTextRange: UITextRange? { nil }
    open var beginningOfDocument: UITextPosition { UITextPosition() }

    open func offset(from: UITextPosition, to toPosition: UITextPosition) -> Int { 0 }
}

open class UISearchTextField: UITextField {}

/// The real method is optional. Here it is required, so that a misspelt one fails.
@MainActor public protocol UISearchBarDelegate: NSObjectProtocol {
    func searchBarCancelButtonClicked(_ searchBar: UISearchBar)
}

open class UISearchBar: UIView {
    open weak var delegate: (any UISearchBarDelegate)?
    open var text: String?
    open var showsCancelButton = false
    open var searchTextField: UISearchTextField { UISearchTextField() }
}
