import IMEMeasurement
import IMESimulation
import IMESupport

extension Command {
    static let platforms = Command(
        name: "platforms", summary: "List what each platform is taken to do, and the evidence for it", examples: [""]
    ) { _ in
        let rows = Platform.Name.allCases.map { name in
            [name.rawValue]
                + Platform.Fact.allCases.map {
                    Platform(name).facts[$0].map { "\($0.value) (\($0.evidence.rawValue))" } ?? ""
                }
        }
        let columns = (["platform"] + Platform.Fact.names).map { Table.Column($0, isNumeric: false) }
        let choices = Platform.Fact.allCases.map { "  \($0.rawValue)=\($0.choices.joined(separator: "|"))\n" }.joined()
        try Terminal.print(
            Table(columns: columns, rows: rows).text(style: Terminal.style) + """

                measured: seen with Mozc on Linux. reported: from others' accounts, not reproduced.
                unknown: an assumption. defined: the replay rules themselves.
                Run an unknown fact both ways, as in --platform uikit,tap-reaches-should-change=no:

                """ + choices)
        return .done
    }
}
