/// Fixes for what a page does with the field's keys and text.
extension Fix {
    static func guarding(_ key: String, calling action: String) -> Fix {
        Fix(
            advice: .keyAdvice,
            javascript: Code(
                script: """
                    input.addEventListener("keydown", e => {
                      if (e.isComposing || e.keyCode === 229) return;
                      if (e.key === "\(key)") \(action)();
                    });
                    """),
            react: Code(
                script: """
                    function onKeyDown(e) {
                      if (e.nativeEvent.isComposing || e.keyCode === 229) return;
                      if (e.key === "\(key)") \(action)();
                    }
                    """, tag: "<input value={text} onChange={onChange} onKeyDown={onKeyDown} />"),
            vue: Code(
                tag: """
                    <input :value="text" @input="onInput"
                      @keydown.\(key == "Escape" ? "esc" : "enter")="$event.isComposing || $event.keyCode === 229 || \(action)()">
                    """))
    }

    static let leavingTextAlone = Fix(
        advice: .breaksAdvice,
        javascript: Code(
            script: """
                input.addEventListener("input", () => search(tidy(input.value)));
                input.addEventListener("change", () => { input.value = tidy(input.value); });
                """),
        react: Code(
            tag: "<input value={text} onChange={e => { setText(e.target.value); search(tidy(e.target.value)); }} />"),
        vue: Code(tag: #"<input :value="text" @input="text = $event.target.value; search(tidy(text))">"#))
}
