/// Fixes for when a page searches, and for which answer it shows.
extension Fix {
    static let searchingEveryInput = Fix(
        advice: .silentAdvice,
        javascript: Code(script: #"input.addEventListener("input", () => search(input.value));"#),
        react: Code(
            tag: "<input value={text} onChange={e => { setText(e.target.value); search(e.target.value); }} />"),
        vue: Code(tag: #"<input :value="text" @input="text = $event.target.value; search(text)">"#))

    static let searchingAtCommit = Fix(
        advice: .lostAdvice,
        javascript: Code(script: #"input.addEventListener("compositionend", () => search(input.value));"#),
        react: Code(tag: "<input value={text} onChange={onChange} onCompositionEnd={e => search(e.target.value)} />"),
        vue: Code(tag: #"<input @input="onInput" @compositionend="search($event.target.value)">"#))

    static let droppingOldAnswers = Fix(
        advice: .staleAdvice,
        javascript: Code(
            script: """
                let latest = 0;
                async function search(text) {
                  const mine = ++latest, rows = await fetchRows(text);
                  if (mine === latest) show(rows);
                }
                """),
        react: Code(
            script: """
                useEffect(() => {
                  let isLatest = true;
                  fetchRows(text).then(rows => isLatest && setRows(rows));
                  return () => { isLatest = false; };
                }, [text]);
                """),
        vue: Code(
            script: """
                watch: {
                  async text(text) {
                    const rows = await fetchRows(text);
                    if (text === this.text) this.rows = rows;
                  },
                },
                """))
}
