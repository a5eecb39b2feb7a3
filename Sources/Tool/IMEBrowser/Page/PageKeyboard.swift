import IMEAudit
import IMEMeasurement
import IMEPolicy

/// Works out the key and composition events that take a field from one state to the next.
package struct PageKeyboard {
    var language = InputLanguage.japanese
    private var field = FieldState()
    /// Nil where a key may have moved it, or the field has lost the focus.
    private var caret: Int? = 0

    package init() {}

    /// With no key, there are no key events.
    package mutating func inputs(reaching next: FieldState, key name: String?, order: KeyOrder) -> [PageInput] {
        // WebKit's instant without marked text has no counterpart here: the commit that follows says it all.
        guard !(next.holdsEmptyComposition && next.marked.isEmpty) else { return [] }
        defer { field = next }
        if name == "Blur" || name == "blur", next.text == field.text {
            caret = nil
            return [.call(.blur)]
        }
        let key = name.map(PageKey.named)
        guard field.isComposing || next.isComposing else { return plainEdit(to: next, key: key) }

        let wasComposing = field.isComposing
        let (selection, plainEdits) = composingEdits(to: next)
        let edits = plainEdits.flatMap { wasComposing ? ending(by: $0, in: order) : [$0] }
        guard let key else { return selection + edits }
        func named(_ name: KeyOrder.Name, keyCode: Int) -> PageKey {
            var named = key
            if name == .process && key != .unidentified { named.key = "Process" }
            named.keyCode = name == .process ? 229 : keyCode
            return named
        }
        let events = order.events
        let down = [PageInput.key(named(events.keydown, keyCode: 229), isDown: true)]
        let ups = (key.key == "Enter" ? events.keyupsOfEnter : events.keyups).map {
            PageInput.key(named($0, keyCode: key.keyCode), isDown: false)
        }
        return selection + (events.isKeydownLate ? edits + down : down + edits) + ups
    }

    /// A Korean IME's commit by a key, and then that key as an ordinary one.
    mutating func inputs(passingOn name: String, reaching next: FieldState, order: KeyOrder) -> [PageInput] {
        let commit = inputs(reaching: field.committingMarkedText, key: name, order: order)
        return commit.filter { if case .key(_, isDown: false) = $0 { false } else { true } }
            + inputs(pressing: name, reaching: next)
    }

    /// A key that no IME takes, whatever it makes the browser do.
    mutating func inputs(pressing name: String, reaching next: FieldState) -> [PageInput] {
        field = next
        caret = name == "Space" ? next.before.utf16.count : nil
        return PageInput.pressing(PageKey.named(name).unaided)
    }

    /// Call it once the field has been emptied in some other way.
    mutating func forgetText() {
        field = FieldState()
        caret = 0
    }

    /// An edit during a composition, with all that comes with it if it ends that.
    private func ending(by edit: PageInput, in order: KeyOrder) -> [PageInput] {
        let repeated: [PageInput] = order.events.repeatsInput ? [.call(.repeatInput)] : []
        guard case .commit = edit else { return edit == .mark("") ? [edit] + repeated : [edit] }
        // ibus-hangul empties the marked text, and inserts the syllable afterwards.
        return language == .korean && order.isMeasured ? [.mark("")] + repeated + [edit] : [edit] + repeated
    }

    private mutating func composingEdits(to next: FieldState) -> (selection: [PageInput], edits: [PageInput]) {
        let marking: [PageInput] = next.marked.isEmpty ? [] : [.mark(next.marked)]
        guard field.isComposing else {
            let (range, inserted) = change(to: next)
            let start = next.before.utf16.count
            // The marked text may take the place of committed text, as when Android takes up a word again.
            if inserted.isEmpty && (range.isEmpty || range.lowerBound == start) {
                return (select(range.isEmpty ? start..<start : range), marking)
            }
            let placing: [PageInput] = range.lowerBound + inserted.utf16.count == start ? [] : [.select(start..<start)]
            return (select(range), [replacement(inserted)] + placing + marking)
        }
        if next.before.utf16.starts(with: field.before.utf16), next.after == field.after {
            let committed = String(decoding: next.before.utf16.dropFirst(field.before.utf16.count), as: UTF16.self)
            caret = next.before.utf16.count
            return ([], committed.isEmpty ? [.mark(next.marked)] : [.commit(committed)] + marking)
        }
        // The composition ends where it stands, and the rest is an edit of its own.
        let ending = PageInput.commit(field.marked)
        caret = field.before.utf16.count + field.marked.utf16.count
        field = field.committingMarkedText
        guard next.isComposing else { return ([], [ending] + plainEdit(to: next, key: nil)) }
        let rest = composingEdits(to: next)
        return ([], [ending] + rest.selection + rest.edits)
    }

    private mutating func plainEdit(to next: FieldState, key: PageKey?) -> [PageInput] {
        let (range, inserted) = change(to: next)
        func pressing(_ key: PageKey?, around edits: [PageInput] = []) -> [PageInput] {
            key.map { [.key($0, isDown: true)] + edits + [.key($0, isDown: false)] } ?? edits
        }
        if range.isEmpty && inserted.isEmpty {
            // A key that should change nothing is left out where the browser would make it change something.
            guard var key, !["Backspace", "Delete", "Tab"].contains(key.key) else { return [] }
            if key.key == "Enter" { key.text = "\r" }
            caret = nil
            return pressing(key)
        }
        defer { caret = range.lowerBound + inserted.utf16.count }
        if var key, key.key == inserted {
            key.text = inserted
            return select(range) + pressing(key)
        }
        if inserted.isEmpty, let key, ["Backspace", "Delete"].contains(key.key) {
            let edge = key.key == "Backspace" ? range.upperBound : range.lowerBound
            return select(range.count == 1 ? edge..<edge : range) + pressing(key)
        }
        return select(range) + pressing(key.map { _ in .unidentified }, around: [replacement(inserted)])
    }

    private func replacement(_ text: String) -> PageInput { text.isEmpty ? .call(.deleteSelection) : .commit(text) }

    private func select(_ range: Range<Int>) -> [PageInput] {
        range.isEmpty && range.lowerBound == caret ? [] : [.select(range)]
    }

    /// The range of the committed text to replace, and with what. Among equal letters, the caret says which.
    private func change(to next: FieldState) -> (range: Range<Int>, inserted: String) {
        let old = Array(field.committedText.unicodeScalars)
        let new = Array(next.committedText.unicodeScalars)
        func shared(_ left: some Sequence<Unicode.Scalar>, _ right: some Sequence<Unicode.Scalar>) -> Int {
            zip(left, right).prefix { $0 == $1 }.count
        }
        var tail = shared(old.reversed(), next.after.unicodeScalars.reversed())
        let head = shared(old.dropLast(tail), new.dropLast(tail))
        tail += shared(old.dropLast(tail).dropFirst(head).reversed(), new.dropLast(tail).dropFirst(head).reversed())
        func units(_ scalars: ArraySlice<Unicode.Scalar>) -> Int { scalars.reduce(0) { $0 + $1.utf16.count } }
        return (
            units(old.prefix(head))..<units(old.dropLast(tail)),
            String(String.UnicodeScalarView(new.dropLast(tail).dropFirst(head)))
        )
    }
}
