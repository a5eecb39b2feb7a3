import TestSupport
import Testing

@Suite struct ComposingACorpus {
    @Test func keysBecomeStatesThatReplayAlike() throws {
        let shell = try Shell(
            """
            set -e
            imesim compose --corpus "$CORPORA/flick/corpus.jsonl" > states.jsonl
            for corpus in "$CORPORA/flick/corpus.jsonl" states.jsonl; do
                imesim bench --corpus "$corpus" --policy debounce:200 --csv --per-trace | cksum
            done
            grep -c '"marked"' states.jsonl
            """)
        let lines = shell.output.split(separator: "\n")
        try #require(lines.count == 3, "\(shell.errors)")
        #expect(lines[0] == lines[1] && !lines[0].hasSuffix(" 0") && lines[2] == "100")
    }

    @Test func tokenActionsAreRefusedWithTheirPlace() throws {
        let shell = try Shell(#"imesim compose --corpus "$CORPORA/films/corpus.jsonl""#)
        #expect(
            shell.status == 2 && shell.output.isEmpty && shell.errors.contains("corpus.jsonl:1: this trace acts on"))
    }
}
