/// Keys that became kana together. After `kitt` there are two chunks: `ki` is き, and `tt` is っ with `t` pending.
/// Keeping the keys is what lets Backspace and F10 work.
package struct RomajiChunk: Sendable {
    package var keys = ""
    package var kana = ""
    package var pending = ""
    /// What the pending keys become if nothing follows: ん for `n`.
    package var provisional = ""

    package init(keys: String = "", kana: String = "", pending: String = "", provisional: String = "") {
        self.keys = keys
        self.kana = kana
        self.pending = pending
        self.provisional = provisional
    }

    package var isEmpty: Bool { keys.isEmpty && kana.isEmpty && pending.isEmpty }
    package var unsettled: String { pending.isEmpty ? kana : kana + pending }
    /// The kana with the pending keys settled, as conversion sees it.
    package var settled: String { kana + (provisional.isEmpty ? pending : provisional) }

    /// Returns false if the key belongs to the next chunk.
    package mutating func accept(_ key: Unicode.Scalar, table: RomajiTable) -> Bool {
        let typed = String(key)
        // A table can chain rules through their pending keys. The bound stops one that does so in a circle.
        for _ in 0..<8 {
            if let entry = table.entry(for: pending + typed) {
                keys += typed
                if let rule = entry.rule, !entry.mayContinue {
                    apply(rule)
                } else {
                    pending += typed
                    provisional = entry.rule?.kana ?? (provisional.isEmpty ? "" : provisional + typed)
                }
                return true
            }
            if isEmpty {
                keys = typed
                kana = typed
                return true
            }
            guard !pending.isEmpty, let rule = table.entry(for: pending)?.rule else { return false }
            apply(rule)
            if pending.isEmpty { return false }
        }
        return false
    }

    private mutating func apply(_ rule: RomajiTable.Rule) {
        kana += rule.kana
        pending = rule.pending
        provisional = ""
    }
}

extension RomajiTable {
    /// What the marked text would show after these keys, at half width: ふぇs for `fes`.
    package func transliterate(_ keys: String) -> String {
        var text = ""
        var chunk = RomajiChunk()
        for key in keys.unicodeScalars where !(!chunk.pending.isEmpty && chunk.accept(key, table: self)) {
            text += chunk.unsettled
            chunk = RomajiChunk()
            _ = chunk.accept(key, table: self)
        }
        return text + chunk.unsettled
    }
}
